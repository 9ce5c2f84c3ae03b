/* From cycles to a divisor. A set of cycles that has each factor an even number of times gives
 * x^2 = z^2 modulo n, and then gcd(x + z, n) is a proper divisor at least half of the time. */
#ifndef THEORY_FACTOR_SIEVE_SQUARES_H
#define THEORY_FACTOR_SIEVE_SQUARES_H

#include "theory/factor/sieve/relations.h"

enum { SQUARES_MOST_LIMBS = 5 };

/* Finds a divisor between 1 and n, or sets it to 0 if these cycles give none. */
bool squares_split(arith *ar, big *divisor, const big *n, const factor_base *base,
                   const relations *all);

#endif
