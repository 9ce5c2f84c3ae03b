/* Schoolbook products on the scalar multiplier: one row, a times a limb, after another.
 *
 * Include this after defining
 *     dot_limb row_run(row_kind, dot_limb *r, const dot_limb *a, size_t n, dot_limb b, dot_limb
 * carry) which sets r[0, n) to a * b + carry, or adds that to it, for n of 1, 2, 4 or 8, and
 * returns the limb above; and double_and_add_squares(r, a, n), which sets r[0, 2n) to 2r + sum of
 * a[i]^2 B^2i. */
#ifndef DOT_LIMBS_ROWS_H
#define DOT_LIMBS_ROWS_H

#include "limbs/kernels.h"

KERNEL_PART dot_limb row(row_kind kind, dot_limb *r, const dot_limb *a, size_t n, dot_limb b) {
    dot_limb carry = 0;
    for (const dot_limb *end = a + (n - n % 8); a != end; r += 8, a += 8)
        carry = row_run(kind, r, a, 8, b, carry);
#pragma GCC unroll 3
    for (size_t run = 4; run > 0; run /= 2)
        if (n & run) {
            carry = row_run(kind, r, a, run, b, carry);
            r += run, a += run;
        }
    return carry;
}

static dot_limb rows_mul_limb(dot_limb *r, const dot_limb *a, size_t n, dot_limb b) {
    return row(ROW_SET, r, a, n, b);
}

KERNEL_PART void rectangle(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                           size_t bn) {
    r[an] = row(ROW_SET, r, a, an, b[0]);
    for (size_t j = 1; j < bn; j++)
        r[an + j] = row(ROW_ADD, r + j, a, an, b[j]);
}

/* Each product of two different limbs is made once, and doubled at the end. */
KERNEL_PART void triangle(dot_limb *r, const dot_limb *a, size_t n) {
    r[0] = r[2 * n - 1] = 0;
    r[n] = row(ROW_SET, r + 1, a + 1, n - 1, a[0]);
    for (size_t j = 1; j + 1 < n; j++)
        r[n + j] = row(ROW_ADD, r + 2 * j + 1, a + j + 1, n - 1 - j, a[j]);
    double_and_add_squares(r, a, n);
}

static void rows_mul(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b, size_t bn) {
    rectangle(r, a, an, b, bn);
}

static void rows_sqr(dot_limb *r, const dot_limb *a, size_t n) {
    triangle(r, a, n);
}

#endif
