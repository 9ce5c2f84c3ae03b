/* The kernels of ring/kernels.h, on the columns of limbs/columns.h. Include this after that.
 *
 * With D digits of base X in a number, R = X^D, and a product takes three sets of columns:
 *
 *     T = a b                       all of them, or half the steps for a square
 *     q = T inverse mod R           the low half
 *     (T + q modulus) / R           the high half, and column D - 1
 *
 * The low half of that last sum is a multiple of R, so only its carry is wanted. A column of one
 * product has at most 2 D halves of digit products, each within X, so a column of the sum is within
 * 4 D X. All those below column D - 1 therefore add less than 4 D + 1 to it, which is far less than
 * X / 2: the carry is column D - 1 over X, rounded to the nearest. */
#ifndef DOT_RING_MONTGOMERY_H
#define DOT_RING_MONTGOMERY_H

#include "ring/kernels.h"

#include <string.h>

enum { RING_VECTORS = 60, RING_BYTES = RING_VECTORS * VECTOR_BYTES + sizeof(vec) };

_Static_assert(4 * RING_VECTORS * VEC_LANES + 2 < 1 << (63 - DIGIT_BITS),
               "a column of the sum, with an addend and a carry, must fit a signed lane");
_Static_assert(DOT_MOST_SCALE < 1 << (63 - DIGIT_BITS), "a scaled digit must fit a signed lane");

static void mod_from_limbs(void *r, size_t count, const dot_limb *a, size_t an) {
    uint8_t bytes[RING_BYTES];
    const size_t room = count * VECTOR_BYTES + sizeof(vec);
    const size_t size = an * sizeof *a < room ? an * sizeof *a : room;
    memcpy(bytes, a, size);
    memset(bytes + size, 0, room - size);
    for (size_t i = 0; i < count; i++)
        ((vec *)r)[i] = digits_from_bytes(vec_load_bytes(bytes + i * VECTOR_BYTES, sizeof(vec)));
}

static void mod_to_limbs(dot_limb *r, size_t rn, const void *a, size_t count) {
    uint8_t bytes[RING_BYTES];
    for (size_t i = 0; i < count; i++) {
        const vec joined = digits_to_bytes(digits_decode(((const vec *)a)[i]));
        memcpy(bytes + i * VECTOR_BYTES, &joined, sizeof joined);
    }
    memset(bytes + count * VECTOR_BYTES, 0, sizeof(vec));
    memcpy(r, bytes, rn * sizeof *r);
}

/* The digits of the columns' sum modulo R. */
KERNEL_PART void low_digits(vec *r, const vec *columns, size_t count) {
    vec carries = {0};
    for (size_t i = 0; i < count; i++)
        r[i] = digits_encode(carry_into_digits(columns[i], &carries));
}

static void mod_mul(const dot_mod_digits *m, void *r, const void *a, const void *b,
                    const void *addend) {
    const size_t n = m->count;
    assert(n >= 1 && n <= RING_VECTORS);
    vec t[2 * RING_VECTORS], more[2 * RING_VECTORS], q[RING_VECTORS];
    const column_job square = {.square = true, .many_steps = true, .end = 2 * n};
    const column_job whole = {.many_steps = true, .end = 2 * n};
    const column_job low_half = {.many_steps = true, .end = n};
    /* The steps of vector n - 2 reach up to column D - 1. */
    const column_job high_half = {.many_steps = true, .begin = n < 2 ? 0 : n - 2, .end = 2 * n};
    const tally start = tally_start();
    if (a == b)
        sum_columns(square, t, start, a, n, a, n);
    else
        sum_columns(whole, t, start, a, n, b, n);
    low_digits(q, t, n);
    sum_columns(low_half, more, start, q, n, m->inverse, n);
    low_digits(q, more, n);
    sum_columns(high_half, more, start, q, n, m->modulus, n);
    const uint64_t half = UINT64_C(1) << (DIGIT_BITS - 1);
    vec carries = vec_shift_signed(t[n - 1] + more[n - 1] + half, DIGIT_BITS);
    for (size_t i = 0; i < n; i++) {
        vec sum = t[n + i] + more[n + i];
        if (addend != NULL)
            sum += digits_decode(((const vec *)addend)[i]);
        ((vec *)r)[i] = digits_encode(carry_into_digits(sum, &carries));
    }
}

static void mod_scale(void *x, size_t count, dot_limb factor) {
    vec carries = {0};
    for (vec *digits = x, *end = digits + count; digits < end; digits++)
        *digits = digits_encode(carry_into_digits(digits_decode(*digits) * factor, &carries));
}

static const dot_mod_kernels mod_kernels = {
    .vector_bits = VEC_LANES * DIGIT_BITS,
    .vector_words = VEC_LANES,
    .most_vectors = RING_VECTORS,
    .from_limbs = mod_from_limbs,
    .to_limbs = mod_to_limbs,
    .mul = mod_mul,
    .scale = mod_scale,
};

#endif
