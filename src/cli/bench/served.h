/* A benchmark runs on plain GMP, so that the rival and the checks owe nothing to libdot. Our own
 * racers get libdot back under GMP while they run, as they have it in the calculator. */
#ifndef CLI_BENCH_SERVED_H
#define CLI_BENCH_SERVED_H

#include "cli/bench/race.h"
#include "integer/arith.h"

typedef struct served {
    const arith *ar; /* NULL for plain GMP */
    bool (*run)(void *state, uint64_t repeats);
    void *state;
} served;

static inline bool run_served(void *state, uint64_t repeats) {
    const served *s = state;
    arith_serve_gmp(s->ar);
    const bool ok = s->run(s->state, repeats);
    arith_serve_gmp(NULL);
    return ok;
}

static inline racer served_racer(served *s) {
    return (racer){.run = run_served, .state = s};
}

#endif
