/* Integers held exactly in the lanes of an `fvec`, which the back end supplies. Rounding must be to
 * nearest. ntt/modular.h shows that its calls keep within the ranges given here. */
#ifndef DOT_NTT_RESIDUES_H
#define DOT_NTT_RESIDUES_H

#include "ntt/unroll.h"

/* Adding this to a double within 2^51 leaves its nearest integer in the low bits. */
#define ROUNDER 0x1.8p52

typedef fvec residue;

typedef struct modulus {
    fvec p, reciprocal;
} modulus;

/* A sum of products, as a multiple of 2^bits (raised by ROUNDER 2^bits) and a remainder. */
typedef struct wide {
    fvec high, low;
} wide;

NTT_INLINE fvec residue_of(double x) {
    return fvec_broadcast(x);
}

NTT_INLINE fvec residue_load(const double *aligned) {
    return *(const fvec *)aligned;
}

NTT_INLINE void residue_transpose(fvec x[VEC_LANES]) {
    fvec_transpose(x);
}

NTT_INLINE modulus modulus_of(double p) {
    return (modulus){fvec_broadcast(p), fvec_broadcast(1 / p)};
}

NTT_INLINE fvec rounded_product(fvec x, fvec y) {
    return fvec_fma(x, y, fvec_broadcast(ROUNDER)) - ROUNDER;
}

/* For |x| < 2^51 p. The result is within p/2 + |x| / 2^53, so the last step is exact. */
NTT_INLINE fvec residue_reduce(modulus m, fvec x) {
    return fvec_fnma(rounded_product(x, m.reciprocal), m.p, x);
}

NTT_INLINE fvec residue_mul(modulus m, fvec x, fvec w) {
    const fvec high = x * w;
    return residue_reduce(m, high) + fvec_fms(x, w, high);
}

/* y[0] - q p[0], where q is the sum of y[i step] / p[i], rounded. */
NTT_INLINE fvec residue_take_up_quotient(const modulus m[NTT_PRIMES], const fvec *y, size_t step) {
    const fvec q = fvec_fma(y[0], m[0].reciprocal, y[step] * m[1].reciprocal) +
                   fvec_fma(y[2 * step], m[2].reciprocal, y[3 * step] * m[3].reciprocal);
    return fvec_fnma(q + ROUNDER - ROUNDER, m[0].p, y[0]);
}

NTT_INLINE fvec wide_offset(uint32_t bits) {
    return fvec_broadcast(ROUNDER * (double)(INT64_C(1) << bits));
}

NTT_INLINE wide wide_of(fvec x, uint32_t bits) {
    return (wide){wide_offset(bits), x};
}

NTT_INLINE void wide_put(wide *to, wide sum) {
    to->high = sum.high;
    to->low = sum.low;
}

/* Exact while the sum is within 2^(bits + 51), and the low part, which grows by at most
 * 2^(bits - 1) a call, is within 2^53. */
NTT_INLINE wide wide_mac(wide sum, fvec x, fvec y) {
    const fvec high = fvec_fma(x, y, sum.high);
    return (wide){high, sum.low + fvec_fma(x, y, sum.high - high)};
}

NTT_INLINE fvec wide_reduce(modulus m, wide sum, uint32_t bits) {
    return residue_reduce(m, residue_reduce(m, sum.high - wide_offset(bits)) + sum.low);
}

/* The sum is high 2^bits + low, both in two's complement. */
NTT_INLINE vec wide_high(wide sum, uint32_t bits) {
    return (vec)sum.high - (vec)wide_offset(bits);
}

NTT_INLINE vec wide_low(wide sum, uint32_t bits) {
    (void)bits;
    return (vec)(sum.low + ROUNDER) - (vec)fvec_broadcast(ROUNDER);
}

/* Lane l gets the field of `bits` bits that starts at digit 2 (pair + l) + second, for a pair that
 * is a multiple of the lanes. A field is read as signed, and gains the bit below it, which the
 * field below took for its sign: so the fields sum to the number, and are within 2^(bits - 1).
 * They come out times `scale`, a power of two. */
NTT_INLINE fvec balanced_fields(const uint8_t *row, size_t pair, uint32_t digit_bits,
                                uint32_t second, uint32_t bits, double scale) {
    const size_t start = 2 * pair * digit_bits;
    const size_t below = (VEC_LANES >= 4 ? 0 : start % 8) + second * digit_bits + 7;
    size_t offsets[VEC_LANES];
    vec shifts = {0};
    NTT_UNROLL (lane, VEC_LANES) {
        offsets[lane] = (below + 2 * lane * digit_bits) / 8;
        shifts[lane] = (below + 2 * lane * digit_bits) % 8;
    }
    const uint64_t sign = UINT64_C(1) << bits;
    const vec field = vec_gather(row - 1 + start / 8, offsets) >> shifts & (2 * sign - 1);
    const vec raised = ((field ^ ((vec)fvec_broadcast(0x1p52 * scale) << 1 | sign)) + 1) >> 1;
    return (fvec)raised - (0x1p52 + (double)(int64_t)(sign / 2)) * scale;
}

/* The coefficients of a row from `first` on, within p/2 + 2^bits. */
NTT_INLINE fvec residue_read(modulus m, const uint8_t *row, size_t first, uint32_t bits) {
    const fvec high = balanced_fields(row, first, bits, 1, bits, (double)(INT64_C(1) << bits));
    return residue_reduce(m, high) + balanced_fields(row, first, bits, 0, bits, 1);
}

#endif
