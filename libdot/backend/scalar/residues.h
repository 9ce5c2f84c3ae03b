/* The vocabulary of ntt/residues.h for one lane, in integer arithmetic. Table entries are doubles
 * that hold integers, so converting them rounds nothing. */
#ifndef DOT_SCALAR_RESIDUES_H
#define DOT_SCALAR_RESIDUES_H

#include "ntt/unroll.h"

#include <string.h>

enum { VEC_LANES = 1 };

typedef uint64_t vec;
typedef int64_t residue;
typedef __int128 wide;

enum { RECIPROCAL_BITS = 112 };

typedef struct modulus {
    int64_t p, reciprocal; /* 2^RECIPROCAL_BITS / p */
} modulus;

NTT_INLINE vec vec_broadcast(uint64_t x) {
    return x;
}

NTT_INLINE void vec_store(uint64_t *to, vec x) {
    *to = x;
}

NTT_INLINE residue residue_of(double x) {
    return (residue)x;
}

NTT_INLINE residue residue_load(const double *from) {
    return (residue)*from;
}

NTT_INLINE void residue_transpose(const residue x[VEC_LANES]) {
    (void)x;
}

NTT_INLINE modulus modulus_of(double p) {
    return (modulus){(int64_t)p, (int64_t)(((wide)1 << RECIPROCAL_BITS) / (int64_t)p)};
}

NTT_INLINE int64_t high_product(int64_t x, int64_t y) {
    return (int64_t)((wide)x * y >> 64);
}

NTT_INLINE int64_t rounded_shift(int64_t x, uint32_t bits) {
    return (x + (INT64_C(1) << (bits - 1))) >> bits;
}

NTT_INLINE residue residue_reduce(modulus m, residue x) {
    return x - rounded_shift(high_product(x * 256, m.reciprocal), RECIPROCAL_BITS + 8 - 64) * m.p;
}

/* Barrett's method, for |x| < 2^102. The quotient is found to 2^-8. */
NTT_INLINE residue barrett(modulus m, wide x) {
    const int64_t scaled = high_product((int64_t)(x >> 39), m.reciprocal);
    const int64_t q = rounded_shift(scaled, RECIPROCAL_BITS - 39 - 64);
    return (residue)((uint64_t)x - (uint64_t)q * (uint64_t)m.p);
}

NTT_INLINE residue residue_mul(modulus m, residue x, residue w) {
    return barrett(m, (wide)x * w);
}

NTT_INLINE residue residue_take_up_quotient(const modulus m[NTT_PRIMES], const residue *y,
                                            size_t step) {
    int64_t scaled = 0;
    NTT_UNROLL(i, NTT_PRIMES)
    scaled += high_product(y[i * step], m[i].reciprocal);
    return y[0] - rounded_shift(scaled, RECIPROCAL_BITS - 64) * m[0].p;
}

NTT_INLINE wide wide_of(residue x, uint32_t bits) {
    (void)bits;
    return x;
}

NTT_INLINE void wide_put(wide *to, wide sum) {
    *to = sum;
}

NTT_INLINE wide wide_mac(wide sum, residue x, residue y) {
    return sum + (wide)x * y;
}

NTT_INLINE residue wide_reduce(modulus m, wide sum, uint32_t bits) {
    (void)bits;
    return barrett(m, sum);
}

NTT_INLINE vec wide_high(wide sum, uint32_t bits) {
    return (vec)(sum >> (bits & 63));
}

NTT_INLINE vec wide_low(wide sum, uint32_t bits) {
    return (vec)sum & ((UINT64_C(1) << bits) - 1);
}

/* With one lane a row starts at a limb, so this holds in either byte order. */
NTT_INLINE int64_t balanced_digit(const uint8_t *row, size_t index, uint32_t bits) {
    const size_t below = index * bits + 63;
    dot_limb limbs[2];
    memcpy(limbs, row - sizeof *limbs + below / 64 * sizeof *limbs, sizeof limbs);
    const uint64_t field = (uint64_t)((limbs[0] | (unsigned __int128)limbs[1] << 64) >> below % 64);
    return rounded_shift((int64_t)(field << (63 - bits)) >> (63 - bits), 1);
}

NTT_INLINE residue residue_read(modulus m, const uint8_t *row, size_t index, uint32_t bits) {
    return residue_mul(m, balanced_digit(row, 2 * index + 1, bits), INT64_C(1) << bits) +
           balanced_digit(row, 2 * index, bits);
}

#endif
