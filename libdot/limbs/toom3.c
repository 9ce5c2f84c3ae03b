/* Toom's product in three parts. With X = B^k the operands are quadratics, and their product
 * c4 X^4 + ... + c0 is found from its values at 0, 1, -1, 2 and infinity, in Bodrato's order of
 * steps. Every value on the way is below 49 X^2, and none but the one at -1 is negative. */
#include "limbs/product.h"

#include <assert.h>

typedef struct values {
    dot_limb *at_one, *at_minus_one, *at_two;
    bool negative; /* at_minus_one holds the magnitude */
} values;

static values take_values(dot_limb **scratch, size_t n) {
    values v = {0};
    v.at_one = take_scratch(scratch, n);
    v.at_minus_one = take_scratch(scratch, n);
    v.at_two = take_scratch(scratch, n);
    return v;
}

/* Each value has k + 1 limbs. */
static values evaluate(const dot_ctx *ctx, const dot_limb *a, size_t an, size_t k,
                       dot_limb **scratch) {
    values v = take_values(scratch, k + 1);
    v.at_one[k] = dot_add(ctx, v.at_one, a, k, a + 2 * k, an - 2 * k);
    v.negative = distance(ctx, v.at_minus_one, v.at_one, k + 1, a + k, k);
    dot_add(ctx, v.at_one, v.at_one, k + 1, a + k, k);
    dot_add(ctx, v.at_two, v.at_one, k + 1, a + 2 * k, an - 2 * k);
    dot_add(ctx, v.at_two, v.at_two, k + 1, v.at_two, k + 1);
    dot_sub(ctx, v.at_two, v.at_two, k + 1, a, k);
    return v;
}

static void halve(dot_limb *x, size_t n) {
    for (size_t i = 0; i + 1 < n; i++)
        x[i] = x[i] >> 1 | x[i + 1] << 63;
    x[n - 1] >>= 1;
}

/* For a multiple of 3. As x (B - 1) / 3 = q B - q, each limb of the quotient q is the one below it
 * less a limb of that product, and no multiplication waits for another. */
static void divide_by_three(dot_limb *x, size_t n) {
    dot_limb quotient = 0;
    for (size_t i = 0; i < n; i++) {
        const unsigned __int128 product = (unsigned __int128)x[i] * (UINT64_MAX / 3);
        const dot_limb borrow = __builtin_sub_overflow(quotient, (dot_limb)product, &quotient);
        x[i] = quotient;
        quotient = quotient - (dot_limb)(product >> 64) - borrow;
    }
}

/* r holds c0 and c4 in their places, and each value has 2k + 1 limbs. */
static void interpolate(const dot_ctx *ctx, dot_limb *r, size_t rn, size_t k, values v) {
    const size_t n = 2 * k + 1, top = rn - 4 * k;
    dot_limb *const c1 = v.at_minus_one, *const c2 = v.at_one, *const c3 = v.at_two;
    dot_limb *const c4 = r + 4 * k;

    (v.negative ? dot_add : dot_sub)(ctx, c3, v.at_two, n, v.at_minus_one, n);
    divide_by_three(c3, n); /* c1 + c2 + 3 c3 + 5 c4 */
    (v.negative ? dot_add : dot_sub)(ctx, c1, v.at_one, n, v.at_minus_one, n);
    halve(c1, n);                            /* c1 + c3 */
    dot_sub(ctx, c2, v.at_one, n, r, 2 * k); /* c1 + c2 + c3 + c4 */
    dot_sub(ctx, c3, c3, n, c2, n);
    halve(c3, n); /* c3 + 2 c4 */
    dot_sub(ctx, c3, c3, n, c4, top);
    dot_sub(ctx, c3, c3, n, c4, top);
    dot_sub(ctx, c2, c2, n, c4, top);
    const dot_limb borrow = dot_sub(ctx, r + 2 * k, c2, 2 * k, c1, 2 * k);
    chain_limb(SUM_ADD, c4, c4, top, c2[2 * k] - c1[2 * k] - borrow);
    dot_sub(ctx, c1, c1, n, c3, n);

    dot_add(ctx, r + k, r + k, rn - k, c1, n);
    dot_add(ctx, r + 3 * k, r + 3 * k, k + top, c3, n < k + top ? n : k + top);
}

void dot_toom3(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
               size_t bn, dot_limb *scratch) {
    const size_t k = (an + 2) / 3;
    assert(bn > 2 * k);
    values v = take_values(&scratch, 2 * k + 2);
    const values x = evaluate(ctx, a, an, k, &scratch);
    const values y = is_square(a, an, b, bn) ? x : evaluate(ctx, b, bn, k, &scratch);

    v.negative = x.negative != y.negative;
    dot_product(ctx, v.at_one, x.at_one, k + 1, y.at_one, k + 1, scratch);
    dot_product(ctx, v.at_minus_one, x.at_minus_one, k + 1, y.at_minus_one, k + 1, scratch);
    dot_product(ctx, v.at_two, x.at_two, k + 1, y.at_two, k + 1, scratch);
    dot_product(ctx, r, a, k, b, k, scratch);
    dot_product(ctx, r + 4 * k, a + 2 * k, an - 2 * k, b + 2 * k, bn - 2 * k, scratch);
    interpolate(ctx, r, an + bn, k, v);
}
