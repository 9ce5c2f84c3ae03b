/* Lenstra's elliptic curve method, in levels. Each is tuned to primes of some length, and follows
 * the one for slightly shorter primes. The first is level 0. */
#ifndef THEORY_FACTOR_ECM_H
#define THEORY_FACTOR_ECM_H

#include "theory/factor/watch.h"

/* Roughly, on one thread, for a number of that many bits. */
double ecm_seconds(const arith *ar, size_t level, uint64_t bits);

/* How likely the level is to split a random number that the levels below have not. */
double ecm_chance(size_t level);

/* The last level follows itself. */
size_t ecm_next_level(size_t level);

/* For an odd n of at most DOT_BATCH_MAX_SIZE limbs. Finds a divisor between 1 and n, or else sets
 * it to 0 and moves to the level to try next. `curves` counts those that have been used. */
bool ecm_try_level(arith *ar, big *divisor, size_t *level, uint64_t *curves, const big *n,
                   watch *w);

/* The product of the greatest power of each prime that is at most the bound. */
bool ecm_multiplier(arith *ar, big *r, uint64_t bound);

#endif
