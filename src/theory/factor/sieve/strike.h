/* The sieve proper: adds the log of each prime at the positions where it divides the polynomial. */
#ifndef THEORY_FACTOR_SIEVE_STRIKE_H
#define THEORY_FACTOR_SIEVE_STRIKE_H

#include "theory/factor/sieve/polynomial.h"

enum {
    BLOCK = 1 << 15,   /* positions that fit the first-level cache */
    SPILL = WIDE_PRIME /* bytes past the end, where a miss is written rather than branched around */
};

/* `sums` has room for the length and the spill. Every sum begins as `start`. The unsieved primes
 * are left out. */
void strike_all(uint8_t *sums, uint8_t start, const polynomial *q);

#endif
