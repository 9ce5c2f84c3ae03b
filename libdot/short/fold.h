/* Folding makes a number shorter and keeps its remainder: each high digit is replaced by its
 * product with the remainder of its weight. No product waits for another, which suits the vector
 * unit. These kernels serve dotbc's own division, and are not part of dot.h. */
#ifndef DOT_SHORT_FOLD_H
#define DOT_SHORT_FOLD_H

#include "dot.h"

/* A lane holds the sum of 254 products of a digit and half a limb. */
enum { DOT_FOLD_DIGIT_BITS = 24, DOT_FOLD_MOST_ROWS = 254, DOT_FOLD_LONGEST = 88 };

/* The limbs from one row of a table to the next, for a modulus of n limbs. */
static inline size_t dot_fold_stride(size_t n) {
    return (n + 3) / 4 * 4;
}

/* The rows that a number of `an` limbs needs. */
static inline size_t dot_fold_rows(size_t an, size_t n) {
    return (an - (n - 1)) * 64 / DOT_FOLD_DIGIT_BITS + 1;
}

/* For by_word: how many weights it takes, and the longest divisor whose products fit a lane. */
enum { DOT_FOLD_WEIGHTS = 9, DOT_FOLD_WORD_BITS = 28 };

typedef struct dot_fold_kernels {
    /* r[0, n] = a modulo m, below 2^32 m, for an m of 5 to DOT_FOLD_LONGEST limbs and an >= n + 3.
     * Row i of the table is 2^(24 i) B^(n-1) mod m, padded with zeros. */
    void (*by_table)(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                     const dot_limb *table, size_t n);
    /* r[0, 4) = r[0, 4) B^an + a modulo d, for a d of up to DOT_FOLD_WORD_BITS bits and a multiple
     * of 16 limbs. The weights are 2^32, B^4, 2^32 B^4, B^8, ... 2^32 B^16, each modulo d. */
    void (*by_word)(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *weights);
} dot_fold_kernels;

extern const dot_fold_kernels dot_avx2_fold;

/* NULL on an engine whose scalar multiplier is as quick. */
const dot_fold_kernels *dot_fold_kernels_of(const dot_ctx *ctx);

#endif
