/* Roots of any degree. big.h has the square root. */
#ifndef INTEGER_ROOT_H
#define INTEGER_ROOT_H

#include "integer/big.h"

/* The greatest r with r^degree <= a, for a >= 0 and degree >= 1. Unless `exact` is NULL it tells
 * whether they are equal. */
bool big_root(arith *ar, big *r, bool *exact, const big *a, uint64_t degree);

#endif
