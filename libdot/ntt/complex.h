/* The ring of complex numbers in doubles, on the back end's `fvec`. A coefficient is one balanced
 * digit. The low half of the rows goes into the real parts and the high half into the imaginary
 * parts, so that a product modulo x^n - i is a real one modulo x^2n + 1. ntt/plan.c bounds the
 * rounding error, and counts on the order of operations here. */
#ifndef DOT_NTT_COMPLEX_H
#define DOT_NTT_COMPLEX_H

#include "ntt/packer.h"
#include "ntt/residues.h"

typedef struct complex_value {
    fvec re, im;
} complex_value;

typedef bool complex_field; /* there are no constants */

enum { complex_LOOKS_AHEAD = false };

NTT_INLINE complex_field complex_open(const dot_ntt_field *field) {
    (void)field;
    return true;
}

/* A compiler may copy a whole struct in narrower moves, which stall the load that follows. */
NTT_INLINE complex_value complex_get(const complex_value *from) {
    return (complex_value){fvec_in_register(from->re), fvec_in_register(from->im)};
}

NTT_INLINE void complex_put(complex_value *to, complex_value x) {
    to->re = x.re;
    to->im = x.im;
}

NTT_INLINE complex_value complex_add(complex_value x, complex_value y) {
    return (complex_value){x.re + y.re, x.im + y.im};
}

NTT_INLINE complex_value complex_sub(complex_value x, complex_value y) {
    return (complex_value){x.re - y.re, x.im - y.im};
}

NTT_INLINE complex_value complex_mul(const complex_field *f, complex_value x, complex_value w) {
    (void)f;
    return (complex_value){fvec_fms(x.re, w.re, x.im * w.im), fvec_fma(x.re, w.im, x.im * w.re)};
}

NTT_INLINE complex_value complex_unmul(const complex_field *f, complex_value x, complex_value w) {
    (void)f;
    return (complex_value){fvec_fma(x.re, w.re, x.im * w.im), fvec_fnma(x.re, w.im, x.im * w.re)};
}

NTT_INLINE complex_value complex_turn(const complex_field *f, complex_value x) {
    (void)f;
    return (complex_value){-x.im, x.re};
}

NTT_INLINE complex_value complex_relax(const complex_field *f, complex_value x) {
    (void)f;
    return x;
}

NTT_INLINE complex_value complex_twiddle(const complex_field *f, const double *table, size_t node,
                                         uint32_t radix, uint32_t power, bool inverse) {
    (void)f;
    (void)inverse;
    return complex_get((const complex_value *)table + node * (radix - 1) +
                       (radix == 4 ? power - 1 : 0));
}

NTT_INLINE void complex_transpose(complex_value x[VEC_LANES]) {
    fvec re[VEC_LANES];
    fvec im[VEC_LANES];
    NTT_UNROLL (i, VEC_LANES) {
        re[i] = x[i].re;
        im[i] = x[i].im;
    }
    fvec_transpose(re);
    fvec_transpose(im);
    NTT_UNROLL (i, VEC_LANES)
        x[i] = (complex_value){re[i], im[i]};
}

#define RING(name) complex_##name
#include "ntt/passes.h"

/* ---- Leaves ---- */

NTT_INLINE complex_value complex_mac(complex_value sum, complex_value x, complex_value y) {
    return (complex_value){fvec_fnma(x.im, y.im, fvec_fma(x.re, y.re, sum.re)),
                           fvec_fma(x.im, y.re, fvec_fma(x.re, y.im, sum.im))};
}

/* Adds the terms of a b from x^n on, or those below it, to the sums. */
NTT_INLINE void add_terms(complex_value *sums, const complex_value *a, const complex_value *b,
                          size_t n, bool wrapped) {
    NTT_UNROLL (i, n) {
        NTT_RELOAD();
        const complex_value left = complex_get(a + i);
        NTT_UNROLL (k, n)
            if (wrapped == (k < i))
                sums[k] = complex_mac(sums[k], left, b[(n + k - i) % n]);
    }
}

/* The same for a a, in which each term off the diagonal comes twice. Doubling is exact. */
NTT_INLINE void add_square_terms(complex_value *sums, const complex_value *a, size_t n,
                                 bool wrapped) {
    NTT_UNROLL (i, n) {
        NTT_RELOAD();
        const complex_value once = complex_get(a + i), twice = complex_add(once, once);
        NTT_UNROLL (j, i + 1)
            if (wrapped == (i + j >= n))
                sums[(i + j) % n] = complex_mac(sums[(i + j) % n], j < i ? twice : once, a[j]);
    }
}

NTT_INLINE void complex_leaves(const dot_ntt_nodes *nodes, complex_value *r, const complex_value *a,
                               const complex_value *b, size_t n, bool square) {
    const complex_field f = complex_open(nodes->field);
    const double *table = complex_table(nodes);
    const uint32_t radix = nodes->radix;
    const size_t end = nodes->first + nodes->count;
    size_t at = 0;
    for (size_t node = nodes->first; node < end; node++) {
        complex_value c[4];
        complex_leaf_roots(&f, c, table, node, radix);
        for (size_t leaf = 0; leaf < radix; leaf++, at += n) {
            complex_value sums[NTT_LONGEST_LEAF];
            NTT_UNROLL (k, n)
                sums[k] = (complex_value){0};
            if (square)
                add_square_terms(sums, a + at, n, true);
            else
                add_terms(sums, a + at, b + at, n, true);
            NTT_UNROLL (k, n - 1)
                sums[k] = complex_mul(&f, sums[k], complex_get(c + leaf));
            if (square)
                add_square_terms(sums, a + at, n, false);
            else
                add_terms(sums, a + at, b + at, n, false);
            NTT_UNROLL (k, n)
                complex_put(r + at + k, sums[k]);
        }
    }
}

static void complex_multiply(const dot_ntt_nodes *nodes, void *r, const void *a, const void *b) {
    switch (nodes->part) {
#define LEAF_CASE(n)                                  \
    case n:                                           \
        if (a == b)                                   \
            complex_leaves(nodes, r, a, a, n, true);  \
        else                                          \
            complex_leaves(nodes, r, a, b, n, false); \
        break;
        NTT_COMPLEX_LEAVES(LEAF_CASE)
#undef LEAF_CASE
    default:
        assert(false);
    }
}

/* ---- Digits ---- */

/* Each lane reads two digits as one field, and parts them by rounding: a vector of even positions,
 * and then one of odd positions. */
NTT_INLINE void complex_read_row(fvec *out, const uint8_t *row, size_t count, uint32_t bits) {
    const double base = (double)(INT64_C(1) << bits);
    const double reciprocal = 1 / base;
    for (size_t pair = 0; pair < count / 2; pair += VEC_LANES) {
        const fvec both = balanced_fields(row, pair, bits, 0, 2 * bits, 1);
        const fvec odd = rounded_product(both, fvec_broadcast(reciprocal));
        *out++ = fvec_fnma(odd, fvec_broadcast(base), both);
        *out++ = odd;
    }
}

static void complex_load(const dot_ntt_columns *columns, void *elements,
                         const uint8_t *const *rows) {
    static const fvec zeros[NTT_PIECE / VEC_LANES];
    fvec read[2 * VEC_LANES][NTT_PIECE / VEC_LANES];
    const fvec *digits[2 * VEC_LANES];
    const size_t count = columns->count;
    const uint32_t bits = columns->digit_bits;
    for (size_t row = 0; row < 2 * VEC_LANES; row++) {
        digits[row] = rows[row] != NULL ? read[row] : zeros;
        if (rows[row] != NULL)
            complex_read_row(read[row], rows[row], count, bits);
    }
    const complex_field f = complex_open(columns->fields);
    const complex_across across = complex_across_of(&f, columns->fields, false);
    for (size_t at = 0; at < count / VEC_LANES; at++) {
        complex_value x[VEC_LANES];
        NTT_UNROLL (row, VEC_LANES)
            x[row] = (complex_value){digits[row][at], digits[VEC_LANES + row][at]};
        complex_rows_to_elements(&f, &across, x);
        complex_value *out = (complex_value *)elements + at / 2 * 2 * VEC_LANES + at % 2;
        NTT_UNROLL (i, VEC_LANES)
            complex_put(out + 2 * i, x[i]);
    }
}

/* The bits of the rounder, which is near ROUNDER, are bias (2^bits - 1). Added to a carry that is
 * raised by the bias, they give a positive sum, whose own carry is raised by the same. */
typedef struct digit_form {
    fvec scale, rounder;
    vec bits, mask;
} digit_form;

/* Rounds two coefficients and returns their two digits, as one field. */
NTT_INLINE vec carry_through(const digit_form *d, vec *carry, fvec first, fvec second) {
    const vec even = (vec)fvec_fma(first, d->scale, d->rounder) + *carry;
    const vec odd = (vec)fvec_fma(second, d->scale, d->rounder) + (even >> d->bits);
    *carry = odd >> d->bits;
    return (even & d->mask) | (odd & d->mask) << d->bits;
}

/* This is a loop of its own, since with the carries a turn would be too long a chain for the CPU to
 * overlap with the next. */
NTT_INLINE void complex_to_columns(const dot_ntt_columns *columns, complex_value *group) {
    const complex_field f = complex_open(columns->fields);
    const complex_across across = complex_across_of(&f, columns->fields, true);
    for (const complex_value *end = group + columns->count; group < end; group += VEC_LANES) {
        complex_value x[VEC_LANES];
        NTT_UNROLL (i, VEC_LANES)
            x[i] = complex_get(group + i);
        complex_elements_to_columns(&f, &across, x);
        NTT_UNROLL (i, VEC_LANES)
            complex_put(group + i, x[i]);
    }
}

static void complex_store(const dot_ntt_columns *columns, dot_ntt_output *output, void *elements,
                          size_t field_bytes) {
    (void)field_bytes;
    complex_to_columns(columns, elements);
    const uint32_t bits = columns->digit_bits;
    const uint64_t mask = (UINT64_C(1) << bits) - 1;
    const uint64_t bias = ((vec)fvec_broadcast(ROUNDER))[0] / mask;
    const digit_form d = {fvec_broadcast(1 / (double)(INT64_C(1) << columns->depth)),
                          (fvec)vec_broadcast(bias * mask), vec_broadcast(bits),
                          vec_broadcast(mask)};
    vec carry[2] = {vec_broadcast(bias), vec_broadcast(bias)};
    packer out = {.next = output->words};
    const complex_value *const end = (complex_value *)elements + columns->count;
    for (const complex_value *x = elements; x < end; x += VEC_LANES) {
        NTT_UNROLL (pair, VEC_LANES / 2) {
            const complex_value *two = x + 2 * pair;
            const vec fields[2] = {carry_through(&d, &carry[0], two[0].re, two[1].re),
                                   carry_through(&d, &carry[1], two[0].im, two[1].im)};
            pack(&out, fields, 2, 2 * bits);
        }
    }
    pack_end(&out, 2);
    NTT_UNROLL (i, 2 * NTT_CARRY_WORDS)
        vec_store(output->carry + i * VEC_LANES, i < 2 ? carry[i] - bias : (vec){0});
}

static const dot_ntt_ring complex_ring = {
    .complex = true,
    .lane_bits = __builtin_ctz(VEC_LANES),
    .load = complex_load,
    .forward = complex_forward,
    .inverse = complex_inverse,
    .multiply = complex_multiply,
    .store = complex_store,
};

#endif
