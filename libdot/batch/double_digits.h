/* Digits held in doubles, for vector units with a fused multiply-add but no wide integer product.
 * The includer supplies LANES, the vector type `digit`, digit_fma and digit_floor.
 *
 * A column splits each product in two, as IFMA does (Emmart, Zheng and Weems, 2018). `high` starts
 * at 2^52 B, where doubles are B apart, so adding a product to it rounds that to a multiple of B. A
 * second FMA recovers what the rounding dropped, and `low` collects it.
 *
 * Exactness, for a column of n products with (n + 4) B <= 2^52, in any rounding mode:
 *   - high grows by less than n B^2 + n B < 2^52 B, so its spacing stays B;
 *   - each dropped part is an integer of magnitude below B, so the second FMA is exact;
 *   - low stays within n B of its start, and a total with its carries is below 2 (n + 2) B in
 *     magnitude: both are integers below 2^53.
 * No value is subnormal, so no operation takes a slow path. */
#ifndef DOT_BATCH_DOUBLE_DIGITS_H
#define DOT_BATCH_DOUBLE_DIGITS_H

#include <stdint.h>

enum { DIGIT_BITS = 48, COLUMN_BITS = 52 };

typedef uint64_t word __attribute__((vector_size(8 * LANES), may_alias));

typedef struct column {
    digit low, high;
} column;

typedef struct radix {
    digit base, inverse;
    column empty; /* its low part cancels the start of the high part of the column below */
} radix;

static inline digit power_of_two(int32_t exponent) {
    return (digit)((word){0} + ((uint64_t)(1023 + exponent) << 52));
}

static inline radix radix_of(uint32_t bits) {
    return (radix){power_of_two((int32_t)bits),
                   power_of_two(-(int32_t)bits),
                   {-power_of_two(52), power_of_two(52 + (int32_t)bits)}};
}

/* From 2^52 up, a double's mantissa is a plain integer. */
static inline digit digit_encode(word x) {
    return (digit)(x | (word)power_of_two(52)) - power_of_two(52);
}

static inline word digit_decode(digit x) {
    return (word)(x + power_of_two(52)) ^ (word)power_of_two(52);
}

static inline digit digit_carry(const radix *rx, digit x) {
    return digit_floor(x * rx->inverse);
}

static inline digit digit_remainder(const radix *rx, digit x, digit carry) {
    return digit_fma(-carry, rx->base, x);
}

static inline column column_add_product(column sum, digit a, digit b) {
    const digit high = digit_fma(a, b, sum.high);
    return (column){sum.low + digit_fma(a, b, sum.high - high), high};
}

static inline column column_add(const radix *rx, column a, column b) {
    return (column){a.low + (b.low - rx->empty.low), a.high + (b.high - rx->empty.high)};
}

static inline column column_double(const radix *rx, column a) {
    return (column){digit_fma(a.low, power_of_two(1), -rx->empty.low),
                    digit_fma(a.high, power_of_two(1), -rx->empty.high)};
}

static inline digit column_total(const radix *rx, column sum, column below) {
    return digit_fma(below.high, rx->inverse, sum.low);
}

#endif
