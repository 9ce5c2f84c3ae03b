/* Times contenders against each other on a noisy machine. */
#ifndef CLI_BENCH_RACE_H
#define CLI_BENCH_RACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct racer {
    /* Does the work `repeats` times; false if it failed. */
    bool (*run)(void *state, uint64_t repeats);
    void *state;
    double best;   /* out: seconds for one repeat, in the quickest round */
    double spread; /* out: the median round over the quickest, less 1 */
} racer;

/* Runs the racers in turn, round after round, for about `seconds` in all and at least 3 rounds. */
bool race(racer *racers, size_t count, double seconds);

/* Fills limbs from a fixed sequence, so that every run times the same operands. */
void race_fill(uint64_t *limbs, size_t count, uint64_t *state);

#endif
