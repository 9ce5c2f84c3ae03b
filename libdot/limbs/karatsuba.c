/* Karatsuba's product, in the form with differences, whose factors do not grow. With X = B^h,
 *
 *     (a1 X + a0)(b1 X + b0) = a1 b1 X^2 + (a1 b1 + a0 b0 - (a0 - a1)(b0 - b1)) X + a0 b0 */
#include "limbs/product.h"

#include <assert.h>

void dot_karatsuba(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                   size_t bn, dot_limb *scratch) {
    const size_t h = (an + 1) / 2, top = an + bn - 2 * h;
    assert(bn > h);
    dot_limb *const cross = take_scratch(&scratch, 2 * h);

    /* The differences borrow r until their product is made. */
    bool negative = distance(ctx, r, a, h, a + h, an - h);
    const bool square = is_square(a, an, b, bn);
    negative = !square && negative != distance(ctx, r + h, b, h, b + h, bn - h);
    dot_product(ctx, cross, r, h, square ? r : r + h, h, scratch);
    dot_product(ctx, r, a, h, b, h, scratch);
    dot_product(ctx, r + 2 * h, a + h, an - h, b + h, bn - h, scratch);

    /* The middle term is not negative, so its top limb comes right even if it wraps on the way. */
    dot_limb above = negative ? dot_add(ctx, cross, r, 2 * h, cross, 2 * h)
                              : -dot_sub(ctx, cross, r, 2 * h, cross, 2 * h);
    above += dot_add(ctx, cross, cross, 2 * h, r + 2 * h, top);
    above += dot_add(ctx, r + h, r + h, 2 * h, cross, 2 * h);
    chain_limb(SUM_ADD, r + 3 * h, r + 3 * h, top - h, above);
}
