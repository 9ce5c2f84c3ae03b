#include "theory/factor/crew.h"

static const double LEAST_SHARED_SECONDS = 7e-4;

typedef struct crew {
    arith_task *task;
    void *shared;
    uint32_t count;
} crew;

static bool halve(arith *ar, void *argument) {
    const crew *const whole = argument;
    if (whole->count == 1)
        return whole->task(ar, whole->shared);
    crew first = *whole, second = *whole;
    first.count /= 2;
    second.count -= first.count;
    return arith_fork(ar, halve, &first, &second, true);
}

bool crew_run(arith *ar, arith_task *task, void *shared, double seconds) {
    const uint32_t count = seconds < LEAST_SHARED_SECONDS ? 1 : dot_ctx_threads(ar->dot);
    return halve(ar, &(crew){task, shared, count});
}
