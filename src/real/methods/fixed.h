/* Fractions from 0 to below 1, as n limbs over B^n. Errors are counted in units of the last limb.
 */
#ifndef REAL_METHODS_FIXED_H
#define REAL_METHODS_FIXED_H

#include "base/likely.h"
#include "integer/columns.h"
#include "real/internal.h"

enum {
    /* Up to this length a whole function is compiled for each length. */
    INLINED_LIMBS = 4,
    /* Up to this length a product has code of its own. */
    UNROLLED_LIMBS = 10,
    /* Up to this length a product leaves out its low columns. Tuned on an AMD Zen 3. */
    CORNER_LIMBS = 24,
    /* A fraction has at least this many bits beyond the precision. */
    FIXED_GUARD_BITS = 6
};

/* A product of n limbs or fewer is less than this too small, and never too great. */
static inline double product_error(size_t n) {
    return (double)(int32_t)least_size(n, CORNER_LIMBS);
}

/* A run of products, which is checked once, at its end. After a failure they give any value. */
typedef struct fixed_work {
    arith *ar;
    dot_limb *product; /* twice the longest operand */
    dot_status status;
} fixed_work;

/* r = a * b. r may start at or below either. */
void fixed_mul(fixed_work *w, dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n);

/* r = c + a * b or c - a * b, modulo 1. r may be any of them, and none is NULL. */
__attribute__((nonnull)) void fixed_mul_add(fixed_work *w, dot_limb *r, const dot_limb *c,
                                            bool subtract, const dot_limb *a, const dot_limb *b,
                                            size_t n);

/* The same for a constant n <= UNROLLED_LIMBS. A NULL c is zero. The columns left out come to less
 * than n - 1. A difference is the complement of ~c + a * b. */
IN_LINE void fixed_mul_add_unrolled(dot_limb *r, const dot_limb *c, bool subtract,
                                    const dot_limb *a, const dot_limb *b, size_t n) {
    const dot_limb flip = subtract ? UINT64_MAX : 0;
    column sum = {0};
#pragma GCC unroll 11
    for (size_t lowest = 0; lowest <= n; lowest++) {
        if (lowest > 0 && c != NULL)
            sum.middle += __builtin_add_overflow(sum.low, c[lowest - 1] ^ flip, &sum.low);
#pragma GCC unroll 10
        for (size_t i = lowest; i < n; i++)
            column_add(&sum, a[i], b + (n - 1 + lowest - i));
        const dot_limb limb = column_close(&sum);
        if (lowest > 0)
            r[lowest - 1] = limb ^ flip;
    }
}

IN_LINE void fixed_mul_unrolled(dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n) {
    fixed_mul_add_unrolled(r, NULL, false, a, b, n);
}

/* As fixed_mul, with no call for the shortest lengths. */
IN_LINE void fixed_mul_inline(fixed_work *w, dot_limb *r, const dot_limb *a, const dot_limb *b,
                              size_t n) {
    if (__builtin_constant_p(n) && n <= INLINED_LIMBS)
        fixed_mul_unrolled(r, a, b, n);
    else
        fixed_mul(w, r, a, b, n);
}

/* r = a + b or a - b, modulo 1. An argument has two more limbs while it is reduced. */
IN_LINE void fixed_add(dot_limb *r, const dot_limb *a, const dot_limb *b, bool subtract, size_t n) {
    if (n > INLINED_LIMBS + 2) {
        (subtract ? mpn_sub_n : mpn_add_n)(r, a, b, (mp_size_t)n);
        return;
    }
    dot_limb carry = 0;
#pragma GCC unroll 5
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
IN_LINE void fixed_complement(dot_limb *r, const dot_limb *a, size_t n) {
#pragma GCC unroll 6
    for (size_t i = 0; i < n; i++)
        r[i] = ~a[i];
}

/* The low `count` limbs of the magnitude of a's midpoint times 2^bits, cut. */
IN_LINE void fixed_from_ball(dot_limb *r, size_t count, const ball *a, int64_t bits) {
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
