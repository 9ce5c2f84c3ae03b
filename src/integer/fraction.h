/* The digits of a binary fraction, by multiplications alone. */
#ifndef INTEGER_FRACTION_H
#define INTEGER_FRACTION_H

#include "integer/big.h"

/* Where digit values go, most significant first. */
typedef struct digit_row {
    void *digits;
    size_t count;
    uint32_t base;
    bool is_wide; /* uint32_t for each digit, not uint8_t */
} digit_row;

static inline size_t row_bytes(digit_row row, size_t count) {
    return count * (row.is_wide ? sizeof(uint32_t) : sizeof(uint8_t));
}

static inline digit_row row_part(digit_row row, size_t first, size_t count) {
    return (digit_row){(uint8_t *)row.digits + row_bytes(row, first), count, row.base, row.is_wide};
}

static inline void row_set(digit_row row, size_t index, dot_limb digit) {
    if (row.is_wide)
        ((uint32_t *)row.digits)[index] = (uint32_t)digit;
    else
        ((uint8_t *)row.digits)[index] = (uint8_t)digit;
}

/* The limbs that hold that many digits and a guard limb. */
size_t fraction_limbs(size_t count, uint32_t base);

/* Writes the leading digits of y / B^n, where y has n = fraction_limbs limbs and is destroyed.
 * They are the digits, cut, of a number that differs from it by under 2^-48 of the last place. */
bool fraction_to_digits(arith *ar, digit_row row, dot_limb *y);

#endif
