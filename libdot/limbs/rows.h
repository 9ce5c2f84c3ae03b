/* A product by one limb, and a square, on the scalar multiplier: one row, a times a limb, after
 * another. The file that includes this defines the parts declared first. */
#ifndef DOT_LIMBS_ROWS_H
#define DOT_LIMBS_ROWS_H

#include "limbs/kernels.h"

typedef enum row_kind { ROW_SET, ROW_ADD } row_kind;

/* Sets r[0, n) to a * b + carry, or adds that to it, for n <= 8. Returns the limb above. */
KERNEL_PART dot_limb row_run(row_kind kind, dot_limb *r, const dot_limb *a, size_t n, dot_limb b,
                             dot_limb carry);

/* r[0, 2n) = 2r + the sum of a[i]^2 B^2i. */
KERNEL_PART void double_and_add_squares(dot_limb *r, const dot_limb *a, size_t n);

/* A sum of products of limbs. */
typedef struct column {
    dot_limb low, middle, high;
} column;

KERNEL_PART column column_product(dot_limb x, dot_limb y);
KERNEL_PART column column_sum(column x, column y);
KERNEL_PART column column_twice(column x);

KERNEL_PART dot_limb row(row_kind kind, dot_limb *r, const dot_limb *a, size_t n, dot_limb b) {
    dot_limb carry = 0;
    for (const dot_limb *end = a + (n - n % 8); a != end; r += 8, a += 8)
        carry = row_run(kind, r, a, 8, b, carry);
    return row_run(kind, r, a, n % 8, b, carry);
}

static dot_limb rows_mul_limb(dot_limb *r, const dot_limb *a, size_t n, dot_limb b) {
    return row(ROW_SET, r, a, n, b);
}

/* Each product of two different limbs is made once, and doubled at the end. The last 7 rows are
 * laid out one by one, each with its length a constant. For n > 8. */
static void triangle(dot_limb *r, const dot_limb *a, size_t n) {
    r[0] = r[2 * n - 1] = 0;
    r[n] = row(ROW_SET, r + 1, a + 1, n - 1, a[0]);
    for (size_t j = 1; j + 8 < n; j++)
        r[n + j] = row(ROW_ADD, r + 2 * j + 1, a + j + 1, n - 1 - j, a[j]);
    dot_limb *const r_top = r + 2 * n - 1;
    const dot_limb *const a_end = a + n;
    UNROLLED
    for (size_t k = 7; k > 0; k--)
        *(r_top - k) = row_run(ROW_ADD, r_top - 2 * k, a_end - k, k, *(a_end - k - 1), 0);
    double_and_add_squares(r, a, n);
}

/* Short rows wait for each other's stores. For a constant n <= 8 this is straight code in
 * registers. */
KERNEL_PART void short_square(dot_limb *r, const dot_limb *a, size_t n) {
    column sum = {0};
    UNROLLED
    for (size_t k = 0; k < 2 * n - 1; k++) {
        const size_t first = k < n ? 0 : k + 1 - n;
        if (k % 2 == 0)
            sum = column_sum(column_product(a[k / 2], a[k / 2]), sum);
        if (2 * first < k) {
            column cross = column_product(a[first], a[k - first]);
            UNROLLED
            for (size_t i = 1; i < 4; i++)
                if (2 * (first + i) < k)
                    cross = column_sum(cross, column_product(a[first + i], a[k - first - i]));
            sum = column_sum(column_twice(cross), sum);
        }
        r[k] = sum.low;
        sum = (column){sum.middle, sum.high, 0};
    }
    r[2 * n - 1] = sum.low;
}

/* A function for each length saves only the registers that it needs. */
#define SHORT_SQUARE(n)                                                        \
    static void square_of_##n(dot_limb *r, const dot_limb *a, size_t length) { \
        (void)length;                                                          \
        short_square(r, a, n);                                                 \
    }

SHORT_SQUARE(1)
SHORT_SQUARE(2)
SHORT_SQUARE(3)
SHORT_SQUARE(4)
SHORT_SQUARE(5)
SHORT_SQUARE(6)
SHORT_SQUARE(7)
SHORT_SQUARE(8)

#define ROWS_SQR                                                                                   \
    {                                                                                              \
        square_of_1, square_of_2, square_of_3, square_of_4, square_of_5, square_of_6, square_of_7, \
            square_of_8, triangle                                                                  \
    }

#endif
