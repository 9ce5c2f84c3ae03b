/* The self-initialising quadratic sieve, with one large prime. */
#ifndef THEORY_FACTOR_SIEVE_QUADRATIC_H
#define THEORY_FACTOR_SIEVE_QUADRATIC_H

#include "theory/factor/sieve/base.h"
#include "theory/factor/watch.h"

enum { QUADRATIC_LEAST_BITS = 54, QUADRATIC_MOST_BITS = 320 };

/* Roughly, on one thread, for a number of that many bits. */
double quadratic_seconds(uint64_t bits);

sieve_settings quadratic_settings(uint64_t bits);

/* Finds a divisor between 1 and n, for an odd n in that range, which has two different primes and
 * none below 128. The base was built for n, and is doubled if it proves too small. */
bool quadratic_split(arith *ar, big *divisor, const big *n, factor_base *base, watch *w);

#endif
