/* The batch kernels, written once. A back end defines this vocabulary and then includes this file:
 *
 *   LANES                     numbers in a vector
 *   PAIR_BLOCK, SQUARE_BLOCK  columns that fit the registers together, in a product and a square
 *   DIGIT_BITS, COLUMN_BITS   as in kernels.h
 *   LOOSE_DIGITS              whether a factor's digits may stray a little outside [0, B)
 *   word, digit               a vector of plain integers, and one of digits, which has + and -
 *   digit_encode, _decode     between the two
 *   word_or_masked            x | (y & mask), where x is 0 in the lanes that the mask sets
 *   radix, radix_of           constants for a base B, among them an `empty` column
 *   digit_carry, _remainder   floor(x / B), and x less B times that
 *   column                    a sum of products, worth low + B high
 *   column_add_product        adds a b
 *   column_add_pair           adds a[i] b[j] + a[j] b[i], less a[i] b[i] + a[j] b[j] if
 *                             OWES_DIAGONAL
 *   digit_twice, column_twice one doubles a square's cross terms, and the other does nothing
 *   column_total              a column's low part plus the high part of the one below
 *
 * double_digits.h supplies most of it for doubles, and integer_digits.h some for integers. */
#ifndef DOT_BATCH_TEMPLATE_H
#define DOT_BATCH_TEMPLATE_H

#include "batch/kernels.h"
#include "batch/residues.h"
#include "batch/scan.h"

_Static_assert((size_t)LANES <= DOT_MAX_LANES, "the drivers keep one index for each lane");

static void slice_encode(uint64_t *r, size_t n) {
    for (size_t i = 0; i < n; i++)
        ((digit *)r)[i] = digit_encode(((word *)r)[i]);
}

static void slice_decode(uint64_t *r, size_t n) {
    for (size_t i = 0; i < n; i++)
        ((word *)r)[i] = digit_decode(((digit *)r)[i]);
}

static void slice_add(uint64_t *r, const uint64_t *a, size_t n) {
    for (size_t i = 0; i < n; i++)
        ((digit *)r)[i] += ((const digit *)a)[i];
}

static void slice_sub(uint64_t *r, const uint64_t *a, size_t n) {
    for (size_t i = 0; i < n; i++)
        ((digit *)r)[i] -= ((const digit *)a)[i];
}

static void slice_carry(uint64_t *r, size_t n, uint32_t bits) {
    const radix rx = radix_of(bits);
    digit carry = {0};
    for (size_t i = 0; i < n - 1; i++) {
        const digit total = ((digit *)r)[i] + carry;
        carry = digit_carry(&rx, total);
        ((digit *)r)[i] = digit_remainder(&rx, total, carry);
    }
    ((digit *)r)[n - 1] += carry;
}

/* `width` digits of the chosen entry. */
KERNEL_PART void select_block(word *r, const word *table, const word *masks, size_t entries,
                              size_t n, size_t width) {
    word chosen[MOST_BLOCK] = {0};
    for (size_t e = 0; e < entries; e++, table += n) {
        UNROLLED
        for (size_t i = 0; i < width; i++)
            chosen[i] = word_or_masked(chosen[i], table[i], masks[e]);
    }
    UNROLLED
    for (size_t i = 0; i < width; i++)
        r[i] = chosen[i];
}

static void slice_select(uint64_t *r, const uint64_t *table, size_t entries, const uint64_t *index,
                         size_t n) {
    word wanted, masks[DOT_MAX_TABLE];
    __builtin_memcpy(&wanted, index, sizeof wanted);
    for (uint64_t e = 0; e < entries; e++)
        masks[e] = -(((wanted ^ e) - 1) >> 63);
    /* A compiler that knew these for masks might turn them back into branches. */
    __asm__("" : : "r"(masks) : "memory");
    if (n < MOST_BLOCK) {
        for (size_t i = 0; i < n; i += NARROW)
            select_block((word *)r + i, (const word *)table + i, masks, entries, n, NARROW);
        return;
    }
    for (size_t i = 0; i < n; i += MOST_BLOCK) {
        const size_t at = i + MOST_BLOCK <= n ? i : n - MOST_BLOCK;
        select_block((word *)r + at, (const word *)table + at, masks, entries, n, MOST_BLOCK);
    }
}

/* The initialiser of a back end's table, but for its thresholds. */
#define BATCH_KERNELS                                                                             \
    .lanes = LANES, .digit_bits = DIGIT_BITS, .column_bits = COLUMN_BITS, .encode = slice_encode, \
    .decode = slice_decode, .add = slice_add, .sub = slice_sub, .carry = slice_carry,             \
    .select = slice_select, .mul = slice_mul, .sqr = slice_sqr, .mul_low = slice_mul_low,         \
    .reduce_plain = slice_reduce_plain, .reduce_truncated = slice_reduce_truncated,               \
    .fused = fused_kernels, .any_length = &any_length_kernels, .fused_bits = FUSED_BITS

#endif
