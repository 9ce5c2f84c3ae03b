/* The tails of Taylor series, in fixed point:
 *
 *     T(z) = c(1) z - c(2) z^2 + c(3) z^3 - ...,   or the same with every sign positive,
 *
 * where c(k) is the reciprocal of step * k + offset, or of its factorial. */
#ifndef REAL_METHODS_TAYLOR_H
#define REAL_METHODS_TAYLOR_H

#include "real/methods/fixed.h"

typedef struct taylor_shape {
    uint8_t step, offset;
    bool factorial, alternates;
} taylor_shape;

#define TAYLOR_EXP ((taylor_shape){1, 1, true, true})     /* e^-x = 1 - x (1 - T(x)) */
#define TAYLOR_LOG ((taylor_shape){1, 1, false, true})    /* log(1 + x) = x (1 - T(x)) */
#define TAYLOR_COS ((taylor_shape){2, 0, true, true})     /* cos x = 1 - T(x^2) */
#define TAYLOR_SIN ((taylor_shape){2, 1, true, true})     /* sin x = x (1 - T(x^2)) */
#define TAYLOR_ATAN ((taylor_shape){2, 1, false, true})   /* atan x = x (1 - T(x^2)) */
#define TAYLOR_SINH ((taylor_shape){2, 1, true, false})   /* sinh x = x (1 + T(x^2)) */
#define TAYLOR_ATANH ((taylor_shape){2, 1, false, false}) /* atanh x = x (1 + T(x^2)) */

/* c(k - 1) / c(k) for factorials, and otherwise 1 / c(k). */
static inline uint64_t divisor_at(taylor_shape shape, size_t k) {
    const uint64_t j = shape.step * k + shape.offset;
    return shape.factorial && shape.step == 2 ? j * (j - 1) : j;
}

/* The terms after this many come to less than 2^-bits, for z < 2^-zeros <= 2^-8: the first of them
 * is at most half that, and the rest are under 1/255 of it. */
static inline size_t taylor_terms(taylor_shape shape, uint64_t zeros, uint64_t bits) {
    if (!shape.factorial)
        return bits / zeros;
    size_t terms = 0;
    for (uint64_t gained = zeros; gained < bits; terms++)
        gained += zeros + bit_length(divisor_at(shape, terms + 2)) - 1;
    return terms;
}

/* ---- By Horner's rule, for n <= UNROLLED_LIMBS and zeros >= HORNER_ZEROS * step ---- */

enum { HORNER_ZEROS = 23, HORNER_COEFFICIENTS = UNROLLED_LIMBS * LIMB_BITS / HORNER_ZEROS + 4 };

/* 1 / j, and then 1 / j!, from j = 2. */
typedef struct horner_table {
    dot_limb reciprocals[2][HORNER_COEFFICIENTS][UNROLLED_LIMBS];
} horner_table;

void horner_table_fill(horner_table *table);

/* r = T(z), for a series that alternates, by the steps s <- c(k) - z s. Each coefficient is above
 * 2^-zeros of the one before, so s cannot fall below zero. */
IN_LINE void taylor_by_horner_inline(dot_limb *r, const horner_table *table, taylor_shape shape,
                                     const dot_limb *z, size_t n, uint64_t zeros) {
    size_t k = (n * LIMB_BITS - 1) / zeros;
    assert(shape.alternates && n <= UNROLLED_LIMBS &&
           shape.step * k + shape.offset < HORNER_COEFFICIENTS);
    dot_limb sum[UNROLLED_LIMBS] = {0};
#pragma GCC unroll 10
    for (size_t length = 1; length <= UNROLLED_LIMBS; length++) {
        const size_t low = UNROLLED_LIMBS - length;
        dot_limb *const s = sum + low;
        for (; k > 0 && k * zeros >= (n - length) * LIMB_BITS; k--) {
            const dot_limb *const c =
                table->reciprocals[shape.factorial][shape.step * k + shape.offset];
            fixed_mul_add_unrolled(s, c + low, true, s, z + (n - length), length);
        }
        if (length == n) {
            fixed_mul_unrolled(r, s, z, length);
            return;
        }
    }
}

void taylor_by_horner(dot_limb *r, const horner_table *table, taylor_shape shape, const dot_limb *z,
                      size_t n, uint64_t zeros);

/* Each step cuts z and a coefficient, which is itself off by under 2, and makes one product. */
static inline double horner_error(size_t n, uint64_t zeros) {
    const size_t steps = n * LIMB_BITS / zeros + 2;
    return (double)steps * (product_error(n) + 4);
}

/* ---- By rectangular splitting: about 2 sqrt(terms) long products ---- */

/* z, z^2, ... z^count, of n limbs each and a zero limb below. */
typedef struct power_table {
    dot_limb *limbs;
    size_t n, count;
    uint64_t zeros;
} power_table;

/* For that many series on the same z, of that many terms. Even. */
size_t power_count(size_t series, size_t terms);

/* The limbs that a table needs, with its room for a sum. */
static inline size_t power_table_limbs(size_t n, size_t count) {
    return (count + 1) * (n + 1);
}

void power_table_fill(fixed_work *w, const power_table *powers, const dot_limb *z);

/* r = T(z), for fewer than 2^14 terms. The work needs room for operands of n + 1 limbs. */
void taylor_by_rectangles(fixed_work *w, dot_limb *r, const power_table *powers, taylor_shape shape,
                          size_t terms);

/* A power is off by under product_error + 3, and by 1 more where it is cut. Each term takes at most
 * half of that; each pair of terms may bring a division, and a product with a power. */
static inline double rectangles_error(size_t n, size_t terms) {
    return (double)(terms + 2) * (1.5 * product_error(n + 1) + 6);
}

#endif
