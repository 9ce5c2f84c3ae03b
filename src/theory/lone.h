/* Work on one modulus at a time, as opposed to a batch. */
#ifndef THEORY_LONE_H
#define THEORY_LONE_H

#include "integer/big.h"

/* The cost of a power by the schoolbook method, roughly, in products of two limbs. */
double lone_cost(const big *exponent, const big *modulus);

/* About how many times as fast as GMP a power is, for an odd modulus and a long exponent. */
double lone_speed(const arith *ar, const big *base, const big *modulus);

/* Whether a power may leave GMP with work so slow that Ctrl-C needs it in a child process. */
bool lone_may_fork(const arith *ar, const big *exponent, const big *modulus);

/* As dot_lucas_mod: v = V(k) and next = V(k + 1), for the magnitudes of p and k, and an odd
 * modulus. `next` may be NULL. The results are distinct from the operands, and lost on failure. */
bool lone_lucas(arith *ar, big *v, big *next, const big *p, const big *k, const big *modulus);

#endif
