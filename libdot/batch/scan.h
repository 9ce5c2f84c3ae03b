/* Schoolbook products of slices, by product scanning over a back end's vocabulary (template.h).
 *
 * BLOCK neighbouring columns are summed in registers at once. Row i holds the products a[i] b[j].
 * The rows that meet the block from column k are full, but for a triangle at either end:
 *
 *                 k  +1 +2 +3
 *                 x                head: b has run out at the top
 *                 x  x
 *                 x  x  x
 *                 x  x  x  x       full rows, down to row k
 *                    x  x  x       tail: b has run out at the bottom
 *                       x  x
 *                          x
 *
 * Rows and columns outside the product are skipped, so a block may start anywhere. */
#ifndef DOT_BATCH_SCAN_H
#define DOT_BATCH_SCAN_H

#include <stdbool.h>
#include <stddef.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")

_Static_assert(BLOCK % 2 == 0 && BLOCK <= 8, "squares pair the columns, and loops unroll by 8");

INLINE bool within(ptrdiff_t i, ptrdiff_t count) {
    return (size_t)i < (size_t)count;
}

/* What one column passes to the next. */
typedef struct chain {
    column below;
    digit carry;
} chain;

INLINE digit settle(const radix *rx, chain *link, column sum, const digit *addend) {
    digit total = column_total(rx, sum, link->below);
    if (addend != NULL)
        total += *addend;
    total += link->carry;
    *link = (chain){sum, digit_carry(rx, total)};
    return digit_remainder(rx, total, link->carry);
}

INLINE void clear_block(const radix *rx, column *block) {
    UNROLLED
    for (ptrdiff_t c = 0; c < BLOCK; c++)
        block[c] = rx->empty;
}

/* The columns from `first` to `last` gain x b[0], x b[1] and so on. */
INLINE void add_row(column *block, ptrdiff_t first, ptrdiff_t last, digit x, const digit *b) {
    UNROLLED
    for (ptrdiff_t c = first; c <= last; c++)
        block[c] = column_add_product(block[c], x, b[c - first]);
}

/* The head and the full rows, as far as they are below row `end`. */
INLINE void add_rows(column *block, const digit *a, const digit *b, ptrdiff_t n, ptrdiff_t k,
                     ptrdiff_t end) {
    const ptrdiff_t head = k - n + 1;
    ptrdiff_t i = 0;
    if (head + BLOCK - 1 > 0) {
        UNROLLED
        for (ptrdiff_t c = 0; c < BLOCK - 1; c++)
            if (within(head + c, end))
                add_row(block, 0, c, a[head + c], &b[n - 1 - c]);
        i = head + BLOCK - 1;
    }
    for (; i < end; i++)
        add_row(block, 0, BLOCK - 1, a[i], &b[k - i]);
}

/* Scans the columns of t + a b from `start` up to `end`, and stores those from `kept` up in r. */
INLINE void scan_product(const radix *rx, chain link, digit *r, const digit *t, const digit *a,
                         const digit *b, ptrdiff_t n, ptrdiff_t start, ptrdiff_t kept,
                         ptrdiff_t end) {
    for (ptrdiff_t k = start; k < end; k += BLOCK) {
        column block[BLOCK];
        clear_block(rx, block);
        add_rows(block, a, b, n, k, k < n ? k + 1 : n);
        if (k < n - 1) {
            UNROLLED
            for (ptrdiff_t c = 1; c < BLOCK; c++)
                if (within(k + c, n))
                    add_row(block, c, BLOCK - 1, a[k + c], b);
        }
        UNROLLED
        for (ptrdiff_t c = 0; c < BLOCK; c++) {
            if (!within(k + c, end))
                continue;
            const digit settled = settle(rx, &link, block[c], t != NULL ? &t[k + c] : NULL);
            if (kept == 0 || k + c >= kept)
                r[k + c - kept] = settled;
        }
    }
}

static void slice_mul(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n, uint32_t bits) {
    const radix rx = radix_of(bits);
    scan_product(&rx, (chain){.below = rx.empty}, (digit *)r, NULL, (const digit *)a,
                 (const digit *)b, (ptrdiff_t)n, 0, 0, 2 * (ptrdiff_t)n);
}

/* The part-filled block comes first, where columns are short. */
static void slice_mul_low(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n,
                          uint32_t bits) {
    const radix rx = radix_of(bits);
    const ptrdiff_t start = -(ptrdiff_t)((BLOCK - n % BLOCK) % BLOCK);
    scan_product(&rx, (chain){.below = rx.empty}, (digit *)r, NULL, (const digit *)a,
                 (const digit *)b, (ptrdiff_t)n, start, 0, (ptrdiff_t)n);
}

__attribute__((nonnull)) static void slice_reduce_plain(uint64_t *r, const uint64_t *t,
                                                        const uint64_t *a, const uint64_t *b,
                                                        size_t n, uint32_t bits) {
    const radix rx = radix_of(bits);
    scan_product(&rx, (chain){.below = rx.empty}, (digit *)r, (const digit *)t, (const digit *)a,
                 (const digit *)b, (ptrdiff_t)n, 0, (ptrdiff_t)n, 2 * (ptrdiff_t)n);
}

/* Column k alone, for k < n, in BLOCK independent sums. */
INLINE column lone_column(const radix *rx, const digit *a, const digit *b, ptrdiff_t k) {
    column parts[BLOCK];
    clear_block(rx, parts);
    for (ptrdiff_t i = 0; i <= k; i += BLOCK) {
        UNROLLED
        for (ptrdiff_t c = 0; c < BLOCK; c++)
            if (i + c <= k)
                parts[c] = column_add_product(parts[c], a[i + c], b[k - i - c]);
    }
    UNROLLED
    for (ptrdiff_t c = 1; c < BLOCK; c++)
        parts[0] = column_add(rx, parts[0], parts[c]);
    return parts[0];
}

/* The low half of t + a b is a multiple of B^n, so the total of column n - 1 with its true carry is
 * a multiple of B. That carry is below 2 (n + 2) in magnitude, which is far less than B / 2, so
 * rounding the total without it to the nearest multiple of B gives the same. The total needs only
 * the high part of column n - 2; the compiler drops the work for the low part. */
__attribute__((nonnull)) static void slice_reduce_truncated(uint64_t *r, const uint64_t *t,
                                                            const uint64_t *a, const uint64_t *b,
                                                            size_t n, uint32_t bits) {
    const radix rx = radix_of(bits);
    const chain link = {lone_column(&rx, (const digit *)a, (const digit *)b, (ptrdiff_t)n - 2),
                        digit_encode((word){0} + (UINT64_C(1) << (bits - 1)))};
    scan_product(&rx, link, (digit *)r, (const digit *)t, (const digit *)a, (const digit *)b,
                 (ptrdiff_t)n, (ptrdiff_t)n - 1, (ptrdiff_t)n, 2 * (ptrdiff_t)n);
}

/* The rows that meet the diagonal, from row k / 2 on. `count` digits of a remain from there. */
INLINE void finish_square_block(const radix *rx, column *block, const digit *a, ptrdiff_t count) {
    UNROLLED
    for (ptrdiff_t j = 1; j < BLOCK; j++) {
        if (j >= count)
            break;
        UNROLLED
        for (ptrdiff_t i = 0; i < j; i++)
            if (i + j < BLOCK)
                block[i + j] = column_add_product(block[i + j], a[i], a[j]);
    }
    UNROLLED
    for (ptrdiff_t c = 0; c < BLOCK; c++) {
        block[c] = column_double(rx, block[c]);
        if (c % 2 == 0 && c / 2 < count)
            block[c] = column_add_product(block[c], a[c / 2], a[c / 2]);
    }
}

/* Sums a[i] a[j] for i < j, doubles that, and adds the diagonal. */
static void slice_sqr(uint64_t *result, const uint64_t *operand, size_t digits, uint32_t bits) {
    const radix rx = radix_of(bits);
    const ptrdiff_t n = (ptrdiff_t)digits;
    const digit *a = (const digit *)operand;
    digit *r = (digit *)result;
    chain link = {.below = rx.empty};
    for (ptrdiff_t half = 0; half < n; half += BLOCK / 2) {
        column block[BLOCK];
        clear_block(&rx, block);
        add_rows(block, a, a, n, 2 * half, half);
        finish_square_block(&rx, block, &a[half], n - half);
        UNROLLED
        for (ptrdiff_t c = 0; c < BLOCK; c++)
            if (half + c / 2 < n)
                r[2 * half + c] = settle(&rx, &link, block[c], NULL);
    }
}

#endif
