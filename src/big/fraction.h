/* The digits of a binary fraction, by multiplications alone. */
#ifndef BIG_FRACTION_H
#define BIG_FRACTION_H

#include "big/big.h"

/* Where digit values go, most significant first. One of the two arrays is NULL. */
typedef struct digit_row {
    uint8_t *narrow;
    uint32_t *wide;
    size_t count;
    uint32_t base;
} digit_row;

/* The limbs that hold that many digits and a guard limb. */
size_t fraction_limbs(size_t count, uint32_t base);

/* Writes the leading digits of y / B^n, where y has n = fraction_limbs limbs and is destroyed.
 * `rest` gets the 64 bits that follow the last digit, wrong by less than 2^16 modulo B. The digits
 * are right if fraction_rest_is_safe accepts it. */
bool fraction_to_digits(arith *ar, digit_row row, dot_limb *rest, dot_limb *y);

/* Whether the digits stand, even if y itself was a few units off. */
static inline bool fraction_rest_is_safe(dot_limb rest) {
    const dot_limb margin = (dot_limb)1 << 48;
    return rest + margin >= 2 * margin;
}

#endif
