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

typedef complex_value complex_sum;
typedef bool complex_field; /* there are no constants */

enum { complex_SUM_TERMS = 8 };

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
    return complex_get((const complex_value *)table + node * (radix - 1) + (radix == 4 ? power - 1 : 0));
}

NTT_INLINE complex_sum complex_start(complex_value x) {
    return x;
}

NTT_INLINE complex_sum complex_mac(complex_sum sum, complex_value x, complex_value y) {
    return (complex_sum){fvec_fnma(x.im, y.im, fvec_fma(x.re, y.re, sum.re)),
                         fvec_fma(x.im, y.re, fvec_fma(x.re, y.im, sum.im))};
}

NTT_INLINE complex_value complex_finish(const complex_field *f, complex_sum sum) {
    (void)f;
    return sum;
}

NTT_INLINE void complex_transpose(complex_value x[VEC_LANES]) {
    fvec re[VEC_LANES];
    fvec im[VEC_LANES];
    NTT_UNROLL(i, VEC_LANES) {
        re[i] = x[i].re;
        im[i] = x[i].im;
    }
    fvec_transpose(re);
    fvec_transpose(im);
    NTT_UNROLL(i, VEC_LANES)
        x[i] = (complex_value){re[i], im[i]};
}

#define RING(name) complex_##name
#define LEAVES NTT_COMPLEX_LEAVES
#include "ntt/passes.h"

/* Reads two digits in each lane as one field, and parts them by rounding. */
NTT_INLINE void read_pairs(fvec *even, fvec *odd, const uint8_t *row, size_t pair, uint32_t bits) {
    *even = *odd = (fvec){0};
    if (row != NULL) {
        const double base = (double)(INT64_C(1) << bits);
        const fvec both = residue_digits(row, pair, bits, 0, 2 * bits);
        *odd = rounded_product(both, fvec_broadcast(1 / base));
        *even = fvec_fnma(*odd, fvec_broadcast(base), both);
    }
}

static void complex_load(const dot_ntt_columns *columns, void *elements,
                         const uint8_t *const *rows) {
    const complex_field f = complex_open(columns->fields);
    const complex_across across = complex_across_of(&f, columns->fields, false);
    const uint32_t bits = columns->digit_bits;
    const size_t pairs = columns->count / 2;
    complex_value *out = elements;
    for (size_t pair = 0; pair < pairs; pair += VEC_LANES) {
        complex_value x[2][VEC_LANES];
        NTT_UNROLL(row, VEC_LANES) {
            read_pairs(&x[0][row].re, &x[1][row].re, rows[row], pair, bits);
            read_pairs(&x[0][row].im, &x[1][row].im, rows[VEC_LANES + row], pair, bits);
        }
        NTT_UNROLL(odd, 2) {
            complex_rows_to_elements(&f, &across, x[odd]);
            NTT_UNROLL(i, VEC_LANES)
                complex_put(out + 2 * (pair + i) + odd, x[odd][i]);
        }
    }
}

static void complex_store(const dot_ntt_columns *columns, dot_ntt_output *output, void *elements,
                          size_t field_bytes) {
    (void)field_bytes;
    const complex_field f = complex_open(columns->fields);
    const complex_across across = complex_across_of(&f, columns->fields, true);
    const uint32_t bits = columns->digit_bits;
    const uint64_t mask = (UINT64_C(1) << bits) - 1;
    const fvec scale = fvec_broadcast(1 / (double)(INT64_C(1) << columns->depth));
    /* The bits of this rounder are bias (2^bits - 1). Added to a carry that is raised by the bias,
     * they give a positive sum, whose own carry is raised by the same. */
    const uint64_t bias = ((vec)fvec_broadcast(ROUNDER))[0] / mask;
    const fvec rounder = (fvec)vec_broadcast(bias * mask);
    vec carry[2] = {vec_broadcast(bias), vec_broadcast(bias)};
    packer out = {.next = output->words};
    const complex_value *group = elements;
    for (const complex_value *end = group + columns->count; group < end; group += VEC_LANES) {
        complex_value x[VEC_LANES];
        NTT_UNROLL(i, VEC_LANES)
            x[i] = complex_get(group + i);
        complex_elements_to_columns(&f, &across, x);
        NTT_UNROLL(pair, VEC_LANES / 2) {
            const complex_value *two = x + 2 * pair;
            vec fields[2];
            NTT_UNROLL(im, 2) {
                const vec even = (vec)fvec_fma(im ? two[0].im : two[0].re, scale, rounder) + carry[im];
                const vec odd = (vec)fvec_fma(im ? two[1].im : two[1].re, scale, rounder) + (even >> vec_broadcast(bits));
                carry[im] = odd >> vec_broadcast(bits);
                fields[im] = (even & mask) | (odd & mask) << vec_broadcast(bits);
            }
            pack(&out, fields, 2, 2 * bits);
        }
    }
    pack_end(&out, 2);
    NTT_UNROLL(i, 2 * NTT_CARRY_WORDS)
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
