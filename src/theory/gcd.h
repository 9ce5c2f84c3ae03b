/* Common divisors. */
#ifndef THEORY_GCD_H
#define THEORY_GCD_H

#include "integer/big.h"

/* The greatest common divisor of a, b >= 0. */
bool gcd_of(arith *ar, big *r, const big *a, const big *b);

#endif
