/* Pollard's rho, for numbers too short or too long for the elliptic curves. Each takes an odd
 * number that has two different primes, and finds a divisor between 1 and that number. */
#ifndef THEORY_FACTOR_RHO_H
#define THEORY_FACTOR_RHO_H

#include "theory/factor/watch.h"

/* Gives 1 instead if a walk takes more than `most_steps`. */
uint64_t rho_split_word(uint64_t n, uint64_t most_steps);

/* The same for two words, of at most RHO_PAIR_BITS bits. */
enum { RHO_PAIR_BITS = 124 };
bool rho_split_pair(arith *ar, big *divisor, const big *n, uint64_t most_steps);

bool rho_split(arith *ar, big *divisor, const big *n, watch *w);

#endif
