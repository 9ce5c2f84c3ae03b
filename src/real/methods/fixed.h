/* Fractions from 0 to below 1, as n limbs over B^n. Errors are counted in units of the last limb.
 */
#ifndef REAL_METHODS_FIXED_H
#define REAL_METHODS_FIXED_H

#include "real/internal.h"

/* For code that is compiled again for each short length. */
#define SPECIALISED __attribute__((always_inline)) static inline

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
SPECIALISED void fixed_mul_unrolled(dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n) {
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

/* r = a + b or a - b, modulo 1. */
SPECIALISED void fixed_add(dot_limb *r, const dot_limb *a, const dot_limb *b, bool subtract,
                           size_t n) {
    if (!__builtin_constant_p(n)) {
        (subtract ? mpn_sub_n : mpn_add_n)(r, a, b, (mp_size_t)n);
        return;
    }
    dot_limb carry = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i + 1 < n; i += 2) {
        const uint128 x = (uint128)a[i + 1] << LIMB_BITS | a[i],
                      y = (uint128)b[i + 1] << LIMB_BITS | b[i];
        uint128 z;
        const bool first =
            subtract ? __builtin_sub_overflow(x, y, &z) : __builtin_add_overflow(x, y, &z);
        const bool second =
            subtract ? __builtin_sub_overflow(z, carry, &z) : __builtin_add_overflow(z, carry, &z);
        carry = first | second;
        r[i] = (dot_limb)z;
        r[i + 1] = (dot_limb)(z >> LIMB_BITS);
    }
    if (n % 2 == 1)
        r[n - 1] = subtract ? a[n - 1] - b[n - 1] - carry : a[n - 1] + b[n - 1] + carry;
}

/* r = 1 - a, one unit too small. */
SPECIALISED void fixed_complement(dot_limb *r, const dot_limb *a, size_t n) {
#pragma GCC unroll 6
    for (size_t i = 0; i < n; i++)
        r[i] = ~a[i];
}

/* The low `count` limbs of the magnitude of a's midpoint times 2^bits, cut. */
SPECIALISED void fixed_from_ball(dot_limb *r, size_t count, const ball *a, int64_t bits) {
    const uint64_t lowest = (uint64_t) - (a->exponent + bits);
    const uint32_t part = lowest % LIMB_BITS;
    /* A place below the lowest limb wraps around to one above the highest. */
    size_t place = (size_t)((int64_t)(lowest - part) / LIMB_BITS);
    dot_limb low = big_limb(&a->mid, place);
#pragma GCC unroll 6
    for (size_t i = 0; i < count; i++) {
        const dot_limb high = big_limb(&a->mid, ++place);
        r[i] = low >> part | high << 1 << (LIMB_BITS - 1 - part);
        low = high;
    }
}

#endif
