/* Fractions from 0 to below 1, as n limbs over B^n. Errors are counted in units of the last limb.
 */
#ifndef REAL_METHODS_FIXED_H
#define REAL_METHODS_FIXED_H

#include "real/internal.h"

enum {
    /* Up to this length a product is written out in full, and leaves out its low columns. */
    UNROLLED_LIMBS = 8,
    /* So a product is less than this too small, and never too great. */
    PRODUCT_ERROR = UNROLLED_LIMBS
};

/* A run of products, which is checked once, at its end. After a failure they give any value. */
typedef struct fixed_work {
    arith *ar;
    dot_limb *product; /* twice the longest operand */
    dot_status status;
} fixed_work;

/* r = a * b. r may overlap either. */
void fixed_mul(fixed_work *w, dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n);

/* The same for a constant n <= UNROLLED_LIMBS. The columns left out come to less than n - 1. */
__attribute__((always_inline)) static inline void fixed_mul_unrolled(dot_limb *r, const dot_limb *a,
                                                                     const dot_limb *b, size_t n) {
    dot_limb top[UNROLLED_LIMBS];
    uint128 sum = 0;
#pragma GCC unroll 8
    for (size_t column = 0; column < n; column++) {
        dot_limb carries = 0;
#pragma GCC unroll 8
        for (size_t i = column; i < n; i++)
            carries += __builtin_add_overflow(sum, (uint128)a[i] * b[n - 1 + column - i], &sum);
        if (column > 0)
            top[column - 1] = (dot_limb)sum;
        sum = sum >> LIMB_BITS | (uint128)carries << LIMB_BITS;
    }
    top[n - 1] = (dot_limb)sum;
#pragma GCC unroll 8
    for (size_t i = 0; i < n; i++)
        r[i] = top[i];
}

/* r = 1 - a, one unit too small. */
static inline void fixed_complement(dot_limb *r, const dot_limb *a, size_t n) {
    for (size_t i = 0; i < n; i++)
        r[i] = ~a[i];
}

/* The low `count` limbs of the magnitude of a's midpoint times 2^bits, cut. */
static inline void fixed_from_ball(dot_limb *r, size_t count, const ball *a, int64_t bits) {
    const uint64_t lowest = (uint64_t) - (a->exponent + bits);
    const uint32_t part = lowest % LIMB_BITS;
    /* A place below the lowest limb wraps around to one above the highest. */
    size_t place = (size_t)((int64_t)(lowest - part) / LIMB_BITS);
    dot_limb low = big_limb(&a->mid, place);
    for (size_t i = 0; i < count; i++) {
        const dot_limb high = big_limb(&a->mid, ++place);
        r[i] = low >> part | high << 1 << (LIMB_BITS - 1 - part);
        low = high;
    }
}

#endif
