/* Common divisors, and what else Euclid's algorithm finds. */
#ifndef THEORY_GCD_H
#define THEORY_GCD_H

#include "integer/big.h"

/* The greatest common divisor of a, b >= 0. */
bool gcd_of(arith *ar, big *r, const big *a, const big *b);

/* g = gcd(a, b) = a s + b t, with the small s and t that Euclid's algorithm gives. No result is
 * an operand. */
bool gcd_extended(arith *ar, big *g, big *s, big *t, const big *a, const big *b);

/* Jacobi's symbol, for an odd n >= 1. */
bool jacobi_symbol(arith *ar, int32_t *symbol, const big *a, const big *n);

#endif
