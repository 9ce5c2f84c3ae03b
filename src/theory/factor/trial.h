/* What is quick to find in a number of any length: small primes, a root, and two factors
 * that lie close together. */
#ifndef THEORY_FACTOR_TRIAL_H
#define THEORY_FACTOR_TRIAL_H

#include "theory/factor/watch.h"

/* Afterwards a number is 1, a prime, or free of primes below 2 to this power. */
enum { TRIAL_BITS = 10 };

/* Moves the small primes of n > 0 to the list. A longer n is searched further. Even after a
 * failure n and the list keep their product. */
bool trial_divide(arith *ar, powers *found, big *n, watch *w);

/* Writes the power with the least base that it can have, after trial division. */
bool trial_root(arith *ar, power *p);

/* Fermat's method, for an odd n that is no square. Finds a divisor if two whose product is n agree
 * in about the first half of their digits, and otherwise sets it to 0. */
bool trial_close_factors(arith *ar, big *divisor, const big *n);

#endif
