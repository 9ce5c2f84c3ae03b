/* Montgomery's product on the scalar multiplier, from the parts of limbs/rows.h. */
#ifndef DOT_RING_ROWS_H
#define DOT_RING_ROWS_H

#include "limbs/chain.h"
#include "limbs/rows.h"

/* Each row adds the multiple of m that clears a limb of t, and leaves its carry in that limb. The
 * sum is below 2 m. */
static void rows_reduce(dot_limb *r, dot_limb *t, const dot_limb *m, size_t n, dot_limb inverse) {
    for (size_t i = 0; i < n; i++)
        t[i] = row(ROW_ADD, t + i, m, n, t[i] * inverse);
    chain_add_mod(r, t + n, t, m, n);
}

/* Adds x[i] y[k - i] to the sum, for first <= i < end. */
KERNEL_PART column add_products(column sum, const dot_limb *x, const dot_limb *y, size_t k,
                                size_t first, size_t end) {
    UNROLLED
    for (size_t i = 0; i < DOT_SHORT_MODULI; i++)
        if (i >= first && i < end)
            sum = column_sum(sum, column_product(x[i], y[k - i]));
    return sum;
}

/* Column k of a b, whose terms start at a[first]. */
KERNEL_PART column product_column(bool square, const dot_limb *a, const dot_limb *b, size_t k,
                                  size_t first) {
    const size_t end = square ? (k + 1) / 2 : k + 1 - first;
    if (first == end)
        return column_product(a[first], a[first]);
    const column sum =
        add_products(column_product(a[first], b[k - first]), a, b, k, first + 1, end);
    if (!square)
        return sum;
    const column twice = column_twice(sum);
    return k % 2 == 0 ? column_sum(twice, column_product(a[k / 2], a[k / 2])) : twice;
}

/* Sums a b + q m a column at a time, and chooses each limb of q to clear its column. For a constant
 * n this is straight code. No column reads a limb of a or b that r has overwritten. */
KERNEL_PART void short_montgomery(bool square, dot_limb *r, const dot_limb *a, const dot_limb *b,
                                  const dot_limb *m, size_t n, dot_limb inverse) {
    dot_limb q[DOT_SHORT_MODULI];
    column carry = {0};
    UNROLLED
    for (size_t k = 0; k < 2 * n - 1; k++) {
        const size_t first = k < n ? 0 : k + 1 - n;
        column sum =
            add_products(product_column(square, a, b, k, first), q, m, k, first, k < n ? k : n);
        sum = k > 0 ? column_sum(sum, carry) : sum;
        if (k < n) {
            q[k] = sum.low * inverse;
            sum = column_sum(sum, column_product(q[k], m[0]));
        } else {
            r[k - n] = sum.low;
        }
        carry = (column){sum.middle, sum.high, 0};
    }
    r[n - 1] = carry.low;
    if (carry.middle != 0 || !limbs_below(r, m, n))
        chain_sum(SUM_SUB, r, r, m, n, 0);
}

#define SHORT_MONTGOMERY(n)                                                          \
    static void montgomery_of_##n(dot_limb *r, const dot_limb *a, const dot_limb *b, \
                                  const dot_limb *m, dot_limb inverse) {             \
        if (a == b)                                                                  \
            short_montgomery(true, r, a, a, m, n, inverse);                          \
        else                                                                         \
            short_montgomery(false, r, a, b, m, n, inverse);                         \
    }

SHORT_MONTGOMERY(1)
SHORT_MONTGOMERY(2)
SHORT_MONTGOMERY(3)
SHORT_MONTGOMERY(4)
SHORT_MONTGOMERY(5)
SHORT_MONTGOMERY(6)
SHORT_MONTGOMERY(7)
SHORT_MONTGOMERY(8)

#define ROWS_MONTGOMERY                                                                      \
    {                                                                                        \
        montgomery_of_1, montgomery_of_2, montgomery_of_3, montgomery_of_4, montgomery_of_5, \
            montgomery_of_6, montgomery_of_7, montgomery_of_8                                \
    }

#endif
