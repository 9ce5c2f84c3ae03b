/* Digits held in doubles, for vector units with a fused multiply-add but no wide integer product.
 * The includer supplies LANES, its vec.h and fvec_floor.
 *
 * A column splits each product in two, as IFMA does (Emmart, Zheng and Weems, 2018). `high` starts
 * just above 2^52 B, where doubles are B apart, so adding a product to it rounds that to a multiple
 * of B. A second FMA recovers what the rounding dropped, and `low` collects it.
 *
 * Exactness, with rounding to nearest, (n + 4) B <= 2^52, n < 2^10 and digits within 2^11 of
 * [0, B):
 *   - At every step a column is worth a sum of at most n products of digits. So `high` falls by
 *     less than 2^22 B and grows by less than (n + 1) B^2, and its spacing stays B.
 *   - Each dropped part is an integer of magnitude at most B / 2, so the second FMA is exact.
 *   - `low` starts near -2^52 and stays within n B of that, as at most 2n parts reach it: one for
 *     each pair, and one for each diagonal term that has joined or left (scan.h).
 *   - A total is below 2 (n + 4) B <= 2^53 in magnitude, and so its carry is below 2^11.
 * No value is subnormal, so no operation takes a slow path. */
#ifndef DOT_BATCH_DOUBLE_DIGITS_H
#define DOT_BATCH_DOUBLE_DIGITS_H

#include "dot.h"

typedef fvec digit __attribute__((may_alias));

enum { DIGIT_BITS = 48, COLUMN_BITS = 52, OWES_DIAGONAL = 1, LOOSE_DIGITS = 1 };

_Static_assert(DOT_BATCH_MAX_SIZE * 64 / (COLUMN_BITS - 10) + 3 + 4 < 1 << 10, "n + 4 < 2^10");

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
    const digit base = power_of_two((int32_t)bits), start = power_of_two(52) + power_of_two(22);
    return (radix){base, power_of_two(-(int32_t)bits), {-start, start * base}};
}

/* From 2^52 up, a double's mantissa is a plain integer. */
static inline digit digit_encode(word x) {
    return (digit)(x | (word)power_of_two(52)) - power_of_two(52);
}

static inline word digit_decode(digit x) {
    return (word)(x + power_of_two(52)) ^ (word)power_of_two(52);
}

static inline digit digit_carry(const radix *rx, digit x) {
    return fvec_floor(x * rx->inverse);
}

static inline digit digit_remainder(const radix *rx, digit x, digit carry) {
    return fvec_fma(-carry, rx->base, x);
}

#ifndef OWN_INNER_STEPS
static inline word word_or_masked(word x, word y, word mask) {
    return x | (y & mask);
}

static inline column column_add_product(column sum, digit a, const digit *b) {
    const digit high = fvec_fma(a, *b, sum.high);
    return (column){sum.low + fvec_fma(a, *b, sum.high - high), high};
}

/* Two subtractions cost less than a second product, and
 * a[i] b[j] + a[j] b[i] = (a[i] - a[j]) (b[j] - b[i]) + a[i] b[i] + a[j] b[j]. */
static inline column column_add_pair(column sum, digit ai, digit bi, const digit *aj,
                                     const digit *bj) {
    const digit y = *bj - bi;
    return column_add_product(sum, ai - *aj, &y);
}
#endif

static inline digit digit_twice(digit x) {
    return x + x;
}

static inline column column_twice(column sum) {
    return sum;
}

static inline digit column_total(const radix *rx, column sum, column below) {
    return fvec_fma(below.high, rx->inverse, sum.low);
}

#endif
