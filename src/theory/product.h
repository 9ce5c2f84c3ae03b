/* Factorials and binomials. */
#ifndef THEORY_PRODUCT_H
#define THEORY_PRODUCT_H

#include "integer/big.h"

/* r = n! / (n - k)!, for 0 <= k <= n. r is not n. */
bool product_falling(arith *ar, big *r, const big *n, uint64_t k);

/* r = n! / ((n - k)! k!), for 0 <= k <= n / 2. r is not n. */
bool product_binomial(arith *ar, big *r, const big *n, uint64_t k);

#endif
