/* Sums and products in portable C. */
#include "limbs/chain.h"
#include "limbs/rows.h"
#include "ring/rows.h"

typedef unsigned __int128 wide;

KERNEL_PART dot_limb row_run(row_kind kind, dot_limb *r, const dot_limb *a, size_t n, dot_limb b,
                             dot_limb carry) {
    UNROLLED
    for (size_t i = 0; i < n; i++) {
        const wide product = (wide)a[i] * b;
        dot_limb low = (dot_limb)product, high = (dot_limb)(product >> 64);
        if (kind == ROW_ADD)
            high += __builtin_add_overflow(low, r[i], &low);
        carry = high + __builtin_add_overflow(low, carry, &low);
        r[i] = low;
    }
    return carry;
}

KERNEL_PART void double_and_add_squares(dot_limb *r, const dot_limb *a, size_t n) {
    dot_limb carry = 0;
    for (size_t i = 0; i < n; i++, r += 2) {
        const wide half = (wide)r[1] << 64 | r[0];
        wide sum;
        carry = __builtin_add_overflow((wide)a[i] * a[i] + carry, half << 1, &sum) + (r[1] >> 63);
        r[0] = (dot_limb)sum;
        r[1] = (dot_limb)(sum >> 64);
    }
}

KERNEL_PART column column_product(dot_limb x, dot_limb y) {
    const wide product = (wide)x * y;
    return (column){(dot_limb)product, (dot_limb)(product >> 64), 0};
}

KERNEL_PART column column_sum(column x, column y) {
    wide sum;
    const dot_limb carry =
        __builtin_add_overflow((wide)x.middle << 64 | x.low, (wide)y.middle << 64 | y.low, &sum);
    return (column){(dot_limb)sum, (dot_limb)(sum >> 64), x.high + y.high + carry};
}

KERNEL_PART column column_twice(column x) {
    return column_sum(x, x);
}

static void rows_mul(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b, size_t bn) {
    r[an] = rows_mul_limb(r, a, an, b[0]);
    for (size_t j = 1; j < bn; j++)
        r[an + j] = row(ROW_ADD, r + j, a, an, b[j]);
}

const dot_row_kernels dot_portable_rows = {rows_mul_limb, rows_mul, ROWS_SQR, ROWS_MONTGOMERY,
                                           rows_reduce};

static dot_limb add(dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n) {
    return chain_sum(SUM_ADD, r, a, b, n, 0);
}

static dot_limb sub(dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n) {
    return chain_sum(SUM_SUB, r, a, b, n, 0);
}

const dot_limb_kernels dot_scalar_limbs = {
    .add = add,
    .sub = sub,
    /* Tuned on AMD Zen 3. */
    .mul_from = {.columns = DOT_NEVER, .karatsuba = 27, .toom3 = 87, .transform = 9700},
    .sqr_from = {.columns = DOT_NEVER, .karatsuba = 49, .toom3 = 145, .transform = 9700},
    .mod_from = {.digits = DOT_NEVER, .products = 200, .transform = 3000},
    .beats_half_from = DOT_NEVER,
};
