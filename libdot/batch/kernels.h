/* What a back end offers to the batch drivers.
 *
 * A slice holds one number in each lane, in n digits of base B = 2^bits. Digit i of all lanes is
 * one vector:
 *
 *     word:   0     1     2     3     4     5     6     7     8
 *             a[0]  b[0]  c[0]  d[0]  a[1]  b[1]  c[1]  d[1]  a[2] ...
 *
 * Slices are aligned to a vector. A digit's encoding is the back end's own, but zero bits mean 0.
 * A back end may leave the digits of a product loose, a little below 0 or above B - 1, and then
 * takes such digits as factors too. No kernel branches on a digit. */
#ifndef DOT_BATCH_KERNELS_H
#define DOT_BATCH_KERNELS_H

#include "backend/backend.h"

enum { DOT_MAX_LANES = 8, DOT_MAX_TABLE = 64 };

/* Residues of 2 to this many digits have kernels of their own. That is 8 limbs on any back end. */
enum { DOT_LEAST_FUSED = 2, DOT_MOST_FUSED = 11 };

/* What the kernels for residues know of their modulus N. */
typedef struct dot_sliced_modulus {
    const uint64_t *value, *minus_inverse; /* N, and -1 / N mod B^digits */
    const uint64_t *offset;                /* a multiple of N that keeps differences positive */
    size_t digits;
    uint32_t bits;
} dot_sliced_modulus;

/* Arithmetic on residues, under the default rounding. Nothing is reduced in full, so the caller
 * must keep every value below B^digits. A result may be an operand. */
typedef struct dot_residue_kernels {
    /* Montgomery's product, a b / B^digits, in one call. NULL beyond DOT_MOST_FUSED digits. */
    void (*mul)(uint64_t *r, const uint64_t *a, const uint64_t *b, const dot_sliced_modulus *m);
    void (*sqr)(uint64_t *r, const uint64_t *a, const dot_sliced_modulus *m);

    /* a + b, a - b + offset, and both at once. */
    void (*add)(uint64_t *r, const uint64_t *a, const uint64_t *b, const dot_sliced_modulus *m);
    void (*sub)(uint64_t *r, const uint64_t *a, const uint64_t *b, const dot_sliced_modulus *m);
    void (*add_sub)(uint64_t *sum, uint64_t *difference, const uint64_t *a, const uint64_t *b,
                    const dot_sliced_modulus *m);

    /* r = a f / B + b modulo N, for an f of one digit. It exceeds that by less than N. */
    void (*scale_add)(uint64_t *r, const uint64_t *a, const uint64_t *f, const uint64_t *b,
                      const dot_sliced_modulus *m);
} dot_residue_kernels;

struct dot_batch_kernels {
    size_t lanes;
    /* Products are exact if bits <= digit_bits and (n + 4) B <= 2^column_bits. */
    uint32_t digit_bits, column_bits;
    /* Karatsuba is the quicker from this many digits. */
    size_t karatsuba_mul_digits, karatsuba_sqr_digits;

    /* Between plain integers and the back end's encoding, in place, for digits in [0, B). */
    void (*encode)(uint64_t *r, size_t n);
    void (*decode)(uint64_t *r, size_t n);

    /* r += a and r -= a, digit by digit. After a few of these, or a product, `carry` brings the
     * digits into [0, B) but for the top one, which keeps the rest of the value. */
    void (*add)(uint64_t *r, const uint64_t *a, size_t n);
    void (*sub)(uint64_t *r, const uint64_t *a, size_t n);
    void (*carry)(uint64_t *r, size_t n, uint32_t bits);

    /* Each lane of r gets that lane of slice index[lane] of the table, all of which is read. n is
     * even. */
    void (*select)(uint64_t *r, const uint64_t *table, size_t entries, const uint64_t *index,
                   size_t n);

    /* Schoolbook products, for an even n and under the default rounding (rounding.h). mul_low gives
     * n digits that equal the product modulo B^n. */
    void (*mul)(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n, uint32_t bits);
    void (*sqr)(uint64_t *r, const uint64_t *a, size_t n, uint32_t bits);
    void (*mul_low)(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n, uint32_t bits);

    /* r[0, n) = (t + a b) / B^n, for t[0, 2n) that makes the division exact. The plain one works
     * out the low half, and the truncated one does not. */
    void (*reduce_plain)(uint64_t *r, const uint64_t *t, const uint64_t *a, const uint64_t *b,
                         size_t n, uint32_t bits);
    void (*reduce_truncated)(uint64_t *r, const uint64_t *t, const uint64_t *a, const uint64_t *b,
                             size_t n, uint32_t bits);

    /* fused[n - DOT_LEAST_FUSED] is for n digits of fused_bits each. */
    const dot_residue_kernels *fused, *any_length;
    uint32_t fused_bits;
};

#endif
