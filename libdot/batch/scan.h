/* Schoolbook products of slices, by product scanning over a back end's vocabulary (template.h).
 *
 * Column k is the sum of a[i] b[j] + a[j] b[i] over the pairs i < j with i + j = k, plus a diagonal
 * term. A block of neighbouring columns, from an even k, is summed in registers row i by row i:
 *
 *                 k  +1 +2 +3
 *                 x                head, in the upper half only: j starts at the top digit
 *                 x  x
 *                 x  x  x
 *                 x  x  x  x       full rows
 *                 o  x  x  x       tail: i meets j, at the diagonal terms o
 *                       o  x
 *
 * Every instruction besides the arithmetic costs as much as one of its own, so no block tests for
 * an edge: n is even, and blocks of two columns fill the corners where a wide one would not fit. */
#ifndef DOT_BATCH_SCAN_H
#define DOT_BATCH_SCAN_H

#include "backend/inlining.h"

#include <stdbool.h>
#include <stddef.h>

enum { NARROW = 2, MOST_BLOCK = 8 };

_Static_assert(PAIR_BLOCK % 2 == 0 && SQUARE_BLOCK % 2 == 0, "blocks start at even columns");
_Static_assert((size_t)PAIR_BLOCK <= MOST_BLOCK && (size_t)SQUARE_BLOCK <= MOST_BLOCK,
               "blocks unroll in full");

/* Works out t + a b from the bottom up. */
typedef struct scan {
    const radix *rx;
    const digit *a, *b;
    ptrdiff_t n;
    bool square, has_addend, loose;
    const digit *t;  /* the addend's digit for the next column */
    digit *r;        /* where that column's digit goes */
    column diagonal; /* if owed, the sum of a[i] b[i] over the digits in the latest column */
    column below;
    digit carry;
} scan;

KERNEL_PART scan scan_of(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n,
                         const radix *rx) {
    /* Constants that seem to change are read from memory, and leave the registers to the block. */
    __asm__("" : : "r"(rx) : "memory");
    return (scan){.rx = rx,
                  .a = (const digit *)a,
                  .b = (const digit *)b,
                  .n = (ptrdiff_t)n,
                  .loose = LOOSE_DIGITS,
                  .r = (digit *)r,
                  .diagonal = rx->empty,
                  .below = rx->empty};
}

/* The same digit of a and of b. */
typedef struct place {
    const digit *a, *b;
} place;

/* A compiler that can see through these pointers derives, and spills, one for every use. */
KERNEL_PART place moved(const scan *s, place p, ptrdiff_t by) {
    p = (place){p.a + by, p.b + by};
    __asm__ volatile("" : "+r"(p.a));
    if (s->square)
        p.b = p.a;
    else
        __asm__ volatile("" : "+r"(p.b));
    return p;
}

KERNEL_PART place place_of(const scan *s, ptrdiff_t i) {
    return moved(s, (place){s->a, s->b}, i);
}

/* Digit c from `term` joins the diagonal sum in the lower half, and leaves it in the upper. */
KERNEL_PART column open_column(scan *s, place term, ptrdiff_t c, bool upper) {
    if (OWES_DIAGONAL && !s->square)
        s->diagonal = column_add_product(s->diagonal, upper ? -term.a[c] : term.a[c], &term.b[c]);
    return s->diagonal;
}

/* Digit i[row] meets j[from], j[from + 1] and so on, in the columns from `first` up to `end`. */
KERNEL_PART void add_row(const scan *s, column *block, ptrdiff_t first, ptrdiff_t end, place i,
                         ptrdiff_t row, place j, ptrdiff_t from) {
    const digit ai = s->square ? digit_twice(i.a[row]) : i.a[row], bi = i.b[row];
    UNROLLED
    for (ptrdiff_t c = first; c < end; c++) {
        const ptrdiff_t at = from + c - first;
        block[c] = s->square ? column_add_product(block[c], ai, &j.a[at])
                             : column_add_pair(block[c], ai, bi, &j.a[at], &j.b[at]);
    }
}

KERNEL_PART void add_tail(const scan *s, column *block, ptrdiff_t width, place middle) {
    UNROLLED
    for (ptrdiff_t row = 0; row < width / 2; row++)
        add_row(s, block, 2 * row + 1, width, middle, row, middle, row + 1);
}

KERNEL_PART digit take_total(scan *s, column sum) {
    digit total = column_total(s->rx, sum, s->below);
    s->below = sum;
    if (s->has_addend)
        total += *s->t++;
    return total;
}

/* A loose digit takes its carry in after giving one out, so that no column waits for another. */
KERNEL_PART void put_digit(scan *s, digit total) {
    const digit carry_in = s->carry;
    if (!s->loose)
        total += carry_in;
    s->carry = digit_carry(s->rx, total);
    digit remainder = digit_remainder(s->rx, total, s->carry);
    if (s->loose)
        remainder += carry_in;
    *s->r++ = remainder;
}

KERNEL_PART void settle(scan *s, column sum) {
    put_digit(s, take_total(s, sum));
}

/* Adds the diagonal term of an even column. */
KERNEL_PART column close_column(const scan *s, column sum, place middle, ptrdiff_t c) {
    if (s->square)
        sum = column_twice(sum);
    if (c % 2 == 0 && (s->square || !OWES_DIAGONAL))
        sum = column_add_product(sum, middle.a[c / 2], &middle.b[c / 2]);
    return sum;
}

/* For k + width <= n in the lower half, and n <= k <= 2 (n - width) in the upper. */
KERNEL_PART void sum_block(scan *s, column *block, ptrdiff_t width, ptrdiff_t k, bool upper) {
    place i = place_of(s, upper ? k - s->n : 0), j = place_of(s, upper ? s->n - width : k);
    UNROLLED
    for (ptrdiff_t c = 0; c < width; c++)
        block[c] = open_column(s, upper ? i : j, c, upper);
    if (upper) {
        UNROLLED
        for (ptrdiff_t row = 1; row < width; row++)
            add_row(s, block, 0, row, i, row, j, width - row);
        i = moved(s, i, width);
    }
    while (i.a != j.a) {
        add_row(s, block, 0, width, i, 0, j, 0);
        i = moved(s, i, 1);
        j = moved(s, j, -1);
    }
    if (!s->square)
        __asm__("" : : : "memory"); /* reloading a digit is cheaper than holding it this long */
    add_tail(s, block, width, i);
    UNROLLED
    for (ptrdiff_t c = 0; c < width; c++)
        block[c] = close_column(s, block[c], i, c);
}

KERNEL_PART void scan_block(scan *s, ptrdiff_t width, ptrdiff_t k, bool upper) {
    column block[MOST_BLOCK];
    sum_block(s, block, width, k, upper);
    UNROLLED
    for (ptrdiff_t c = 0; c < width; c++)
        settle(s, block[c]);
}

KERNEL_PART void scan_lower_half(scan *s) {
    const ptrdiff_t width = s->square ? SQUARE_BLOCK : PAIR_BLOCK;
    ptrdiff_t k = 0;
    for (; k < (ptrdiff_t)((size_t)s->n % (size_t)width); k += NARROW)
        scan_block(s, NARROW, k, false);
    for (; k < s->n; k += width)
        scan_block(s, width, k, false);
}

/* The top digit keeps all that is left. */
KERNEL_PART void settle_top(scan *s) {
    *s->r = take_total(s, s->rx->empty) + s->carry;
}

KERNEL_PART void scan_upper_half(scan *s) {
    const ptrdiff_t width = s->square ? SQUARE_BLOCK : PAIR_BLOCK;
    ptrdiff_t k = s->n;
    for (; k <= 2 * (s->n - width); k += width)
        scan_block(s, width, k, true);
    for (; k <= 2 * (s->n - NARROW); k += NARROW)
        scan_block(s, NARROW, k, true);
    settle(s, column_add_product(s->rx->empty, s->a[s->n - 1], &s->b[s->n - 1]));
    settle_top(s);
}

static void slice_mul(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n, uint32_t bits) {
    const radix rx = radix_of(bits);
    scan s = scan_of(r, a, b, n, &rx);
    scan_lower_half(&s);
    scan_upper_half(&s);
}

static void slice_sqr(uint64_t *r, const uint64_t *a, size_t n, uint32_t bits) {
    const radix rx = radix_of(bits);
    scan s = scan_of(r, a, a, n, &rx);
    s.square = true;
    scan_lower_half(&s);
    scan_upper_half(&s);
}

static void slice_mul_low(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n,
                          uint32_t bits) {
    const radix rx = radix_of(bits);
    scan s = scan_of(r, a, b, n, &rx);
    scan_lower_half(&s);
}

static void slice_reduce_plain(uint64_t *r, const uint64_t *t, const uint64_t *a, const uint64_t *b,
                               size_t n, uint32_t bits) {
    const radix rx = radix_of(bits);
    scan s = scan_of(r, a, b, n, &rx);
    s.has_addend = true;
    s.t = (const digit *)t;
    s.loose = false; /* so that the lower half comes out as zeros and leaves its whole carry */
    scan_lower_half(&s);
    s.r = (digit *)r;
    s.loose = LOOSE_DIGITS;
    scan_upper_half(&s);
}

/* The lower half of t + a b is a multiple of B^n, so the total of column n - 1 with its true carry
 * is a multiple of B. That carry is below 2 (n + 4) in magnitude, which is far less than B / 2, so
 * rounding the total without it to the nearest multiple of B gives the same. The total needs only
 * the high part of column n - 2 besides. */
KERNEL_PART void skip_lower_half(scan *s, column next_to_last, column last, uint32_t bits) {
    const digit half_base = digit_encode((word){0} + (UINT64_C(1) << (bits - 1)));
    s->below = next_to_last;
    s->carry = digit_carry(s->rx, take_total(s, last) + half_base);
}

static void slice_reduce_truncated(uint64_t *r, const uint64_t *t, const uint64_t *a,
                                   const uint64_t *b, size_t n, uint32_t bits) {
    const radix rx = radix_of(bits);
    scan s = scan_of(r, a, b, n, &rx);
    s.has_addend = true;
    s.t = (const digit *)t + n - 1;
    for (ptrdiff_t k = 0; k < s.n - NARROW; k += 2) {
        open_column(&s, place_of(&s, k), 0, false);
        open_column(&s, place_of(&s, k), 1, false);
    }
    column last[NARROW];
    sum_block(&s, last, NARROW, s.n - NARROW, false);
    skip_lower_half(&s, last[0], last[1], bits);
    scan_upper_half(&s);
}

#endif
