/* Division of a few limbs by a few limbs, on the stack. */
#ifndef INTEGER_SHORT_DIVIDE_H
#define INTEGER_SHORT_DIVIDE_H

#include "integer/big.h"
#include "integer/thresholds.h"

/* Whether these sizes are for big_divide_short. */
static inline bool is_short_division(size_t dividend_size, size_t divisor_size) {
    return divisor_size >= 2 && divisor_size <= SHORT_DIVIDE_LIMBS &&
           dividend_size - divisor_size < SHORT_DIVIDE_LIMBS + 2;
}

/* The leading limbs of 1 / d, made when they are first needed. {0} has none. */
typedef struct short_reciprocal {
    big limbs; /* floor((B^k - 1) / d) for some k */
} short_reciprocal;

/* As big_divide, for a dividend at least as long as b. `kept` is NULL, or serves b alone. */
bool big_divide_short(arith *ar, big *quotient, big *remainder, const big *a, const big *b,
                      short_reciprocal *kept);

/* Replaces a[0, n] by its remainder, for a b of n limbs whose reciprocal is made, and a quotient
 * below B / 2. Only the low n limbs are left meaningful. */
void reduce_by_one_limb(const arith *ar, dot_limb *a, const big *b, const short_reciprocal *kept);

#endif
