/* The kernels for residues (kernels.h), over a back end's vocabulary (template.h).
 *
 * A fused product has the same columns as the three kernels of scan.h that it stands for, and so
 * the same bounds. But its length is a constant, which may be odd, and it has no loops or calls. */
#ifndef DOT_BATCH_RESIDUES_H
#define DOT_BATCH_RESIDUES_H

#include "batch/kernels.h"
#include "batch/scan.h"

enum { FUSED_BITS = COLUMN_BITS - 4 < DIGIT_BITS ? COLUMN_BITS - 4 : DIGIT_BITS };

_Static_assert(DOT_MOST_FUSED + 4 <= 1 << (COLUMN_BITS - FUSED_BITS), "a column must fit its lane");

/* ---- Products ---- */

/* Column k of a b. Every column before it has been opened. */
KERNEL_PART column whole_column(scan *s, ptrdiff_t k) {
    const bool upper = k >= s->n;
    const place bottom = {s->a, s->b};
    column sum = open_column(s, bottom, upper ? k - s->n : k, upper);
    UNROLLED
    for (ptrdiff_t i = 0; i < s->n; i++)
        if (i < k - i && k - i < s->n)
            add_row(s, &sum, 0, 1, bottom, i, bottom, k - i);
    return close_column(s, sum, bottom, k);
}

KERNEL_PART void settle_lower_half(scan *s) {
    UNROLLED
    for (ptrdiff_t k = 0; k < s->n; k++)
        settle(s, whole_column(s, k));
}

KERNEL_PART void settle_upper_half(scan *s) {
    UNROLLED
    for (ptrdiff_t k = 0; k < s->n - 2; k++)
        settle(s, whole_column(s, s->n + k));
    settle(s, column_add_product(s->rx->empty, s->a[s->n - 1], &s->b[s->n - 1]));
    settle_top(s);
}

KERNEL_PART void fused_product(uint64_t *r, const uint64_t *a, const uint64_t *b,
                               const dot_sliced_modulus *m, size_t n, bool square) {
    const radix rx = radix_of(FUSED_BITS);
    digit t[2 * DOT_MOST_FUSED], q[DOT_MOST_FUSED];
    scan s = scan_of((uint64_t *)t, a, b, n, &rx);
    s.square = square;
    settle_lower_half(&s);
    settle_upper_half(&s);

    s = scan_of((uint64_t *)q, (const uint64_t *)t, m->minus_inverse, n, &rx);
    settle_lower_half(&s);

    s = scan_of(r, (const uint64_t *)q, m->value, n, &rx);
    s.has_addend = true;
    s.t = t + n - 1;
    UNROLLED
    for (ptrdiff_t k = 0; k < s.n - 2; k++)
        open_column(&s, (place){s.a, s.b}, k, false);
    const column next_to_last = whole_column(&s, s.n - 2);
    skip_lower_half(&s, next_to_last, whole_column(&s, s.n - 1), FUSED_BITS);
    settle_upper_half(&s);
}

KERNEL_PART digit lowest_digit(const radix *rx, column sum) {
    const digit total = column_total(rx, sum, rx->empty);
    return digit_remainder(rx, total, digit_carry(rx, total));
}

/* One step of Montgomery's reduction: q N clears the lowest digit of a f. */
KERNEL_PART void scale_and_add(uint64_t *r, const uint64_t *a, const uint64_t *f, const uint64_t *b,
                               const dot_sliced_modulus *m, size_t n, uint32_t bits) {
    const radix rx = radix_of(bits);
    const digit factor = *(const digit *)f;
    scan s = scan_of(r, a, m->value, n, &rx);
    const column lowest = column_add_product(rx.empty, factor, s.a);
    const digit q = lowest_digit(&rx, column_add_product(rx.empty, lowest_digit(&rx, lowest),
                                                         (const digit *)m->minus_inverse));
    s.carry = digit_carry(&rx, take_total(&s, column_add_product(lowest, q, s.b)));
    s.has_addend = true;
    s.t = (const digit *)b;
    for (size_t k = 1; k < n; k++)
        settle(&s, column_add_product(column_add_product(rx.empty, factor, &s.a[k]), q, &s.b[k]));
    settle_top(&s);
}

/* ---- Sums ---- */

KERNEL_PART void add_and_subtract(uint64_t *sum, bool wants_sum, uint64_t *difference,
                                  bool wants_difference, const uint64_t *a, const uint64_t *b,
                                  const dot_sliced_modulus *m, size_t n, uint32_t bits) {
    const radix rx = radix_of(bits);
    const digit *x = (const digit *)a, *y = (const digit *)b, *offset = (const digit *)m->offset;
    scan plus = {.rx = &rx, .loose = LOOSE_DIGITS}, minus = plus;
    plus.r = (digit *)sum;
    minus.r = (digit *)difference;
    for (size_t i = 0; i < n - 1; i++) {
        const digit more = x[i] + y[i], less = x[i] - y[i] + offset[i];
        if (wants_sum)
            put_digit(&plus, more);
        if (wants_difference)
            put_digit(&minus, less);
    }
    const digit more = x[n - 1] + y[n - 1], less = x[n - 1] - y[n - 1] + offset[n - 1];
    if (wants_sum)
        *plus.r = more + plus.carry;
    if (wants_difference)
        *minus.r = less + minus.carry;
}

/* ---- A set of kernels for each length ---- */

#define DEFINE_SUMS(name, n, bits)                                                     \
    static void add_##name(uint64_t *r, const uint64_t *a, const uint64_t *b,          \
                           const dot_sliced_modulus *m) {                              \
        add_and_subtract(r, true, NULL, false, a, b, m, n, bits);                      \
    }                                                                                  \
    static void sub_##name(uint64_t *r, const uint64_t *a, const uint64_t *b,          \
                           const dot_sliced_modulus *m) {                              \
        add_and_subtract(NULL, false, r, true, a, b, m, n, bits);                      \
    }                                                                                  \
    static void add_sub_##name(uint64_t *sum, uint64_t *difference, const uint64_t *a, \
                               const uint64_t *b, const dot_sliced_modulus *m) {       \
        add_and_subtract(sum, true, difference, true, a, b, m, n, bits);               \
    }                                                                                  \
    static void scale_add_##name(uint64_t *r, const uint64_t *a, const uint64_t *f,    \
                                 const uint64_t *b, const dot_sliced_modulus *m) {     \
        scale_and_add(r, a, f, b, m, n, bits);                                         \
    }

#define DEFINE_FUSED(n)                                                                \
    DEFINE_SUMS(n, n, FUSED_BITS)                                                      \
    static void mul_##n(uint64_t *r, const uint64_t *a, const uint64_t *b,             \
                        const dot_sliced_modulus *m) {                                 \
        fused_product(r, a, b, m, n, false);                                           \
    }                                                                                  \
    static void sqr_##n(uint64_t *r, const uint64_t *a, const dot_sliced_modulus *m) { \
        fused_product(r, a, a, m, n, true);                                            \
    }

#define LIST_FUSED(n) {mul_##n, sqr_##n, add_##n, sub_##n, add_sub_##n, scale_add_##n},
#define EACH_FUSED_LENGTH(X) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11)

EACH_FUSED_LENGTH(DEFINE_FUSED)
DEFINE_SUMS(any, m->digits, m->bits)

static const dot_residue_kernels fused_kernels[] = {EACH_FUSED_LENGTH(LIST_FUSED)};
static const dot_residue_kernels any_length_kernels = {NULL,    NULL,        add_any,
                                                       sub_any, add_sub_any, scale_add_any};

_Static_assert(sizeof fused_kernels / sizeof *fused_kernels == DOT_MOST_FUSED - DOT_LEAST_FUSED + 1,
               "every length has its kernels");

#endif
