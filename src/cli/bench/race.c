#include "cli/bench/race.h"

#include "base/platform.h"
#include "base/splitmix.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_RACERS = 16, FEWEST_ROUNDS = 3, MOST_ROUNDS = 25 };

static bool time_round(const racer *r, uint64_t repeats, double *seconds) {
    const double start = platform_seconds();
    const bool ok = r->run(r->state, repeats);
    *seconds = platform_seconds() - start;
    return ok;
}

/* Also warms the racer's caches and tables. */
static bool fit_repeats(const racer *r, double round_seconds, uint64_t *repeats) {
    double seconds;
    for (*repeats = 1; time_round(r, *repeats, &seconds); *repeats *= 2)
        if (seconds * 1.5 >= round_seconds)
            return true;
    return false;
}

static int ascending(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

bool race(racer *racers, size_t count, double seconds) {
    assert(count <= MOST_RACERS);
    uint64_t repeats[MOST_RACERS];
    double times[MOST_RACERS][MOST_ROUNDS];
    for (size_t i = 0; i < count; i++)
        if (!fit_repeats(&racers[i], seconds / (double)(count * MOST_ROUNDS), &repeats[i]))
            return false;

    const double deadline = platform_seconds() + seconds;
    size_t rounds = 0;
    for (; rounds < FEWEST_ROUNDS || (rounds < MOST_ROUNDS && platform_seconds() < deadline);
         rounds++)
        for (size_t i = 0; i < count; i++)
            if (!time_round(&racers[i], repeats[i], &times[i][rounds]))
                return false;

    for (size_t i = 0; i < count; i++) {
        qsort(times[i], rounds, sizeof times[i][0], ascending);
        racers[i].best = times[i][0] / (double)repeats[i];
        racers[i].spread = times[i][rounds / 2] / times[i][0] - 1;
    }
    return true;
}

void race_fill(uint64_t *limbs, size_t count, uint64_t *state) {
    for (size_t i = 0; i < count; i++)
        limbs[i] = splitmix64(state);
}
