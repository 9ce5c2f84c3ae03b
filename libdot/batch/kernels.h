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
};

#endif
