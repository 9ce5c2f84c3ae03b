/* Products of many factors, by balanced trees. */
#ifndef THEORY_PRODUCT_H
#define THEORY_PRODUCT_H

#include "integer/big.h"

/* r = n! / (n - k)!, and that divided by k!, for 0 <= k <= n. r is not n. */
bool product_falling(arith *ar, big *r, const big *n, uint64_t k);
bool product_binomial(arith *ar, big *r, const big *n, uint64_t k);

#endif
