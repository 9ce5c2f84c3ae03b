#include "theory/crew.h"

#include <math.h>

/* A thread that gets less work than this is not worth waking. */
static const double LEAST_SHARE_SECONDS = 1e-4;

typedef struct crew {
    arith_task *task;
    void *shared;
    uint32_t count;
} crew;

static bool halve(arith *ar, void *argument) {
    const crew *const whole = argument;
    if (whole->count <= 1)
        return whole->task(ar, whole->shared);
    crew first = *whole, second = *whole;
    first.count /= 2;
    second.count -= first.count;
    return arith_fork(ar, halve, &first, &second, true);
}

static uint32_t crew_size(const arith *ar, double seconds) {
    return (uint32_t)fmax(1, fmin(seconds / LEAST_SHARE_SECONDS, dot_ctx_threads(ar->dot)));
}

bool crew_run_on(arith *ar, arith_task *task, void *shared, uint32_t threads) {
    return halve(ar, &(crew){task, shared, threads});
}

bool crew_run(arith *ar, arith_task *task, void *shared, double seconds) {
    return crew_run_on(ar, task, shared, crew_size(ar, seconds));
}

double crew_seconds(const arith *ar, double seconds) {
    return seconds / crew_size(ar, seconds);
}
