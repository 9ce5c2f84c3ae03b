/* Products below the transform. Each method cuts its operands up and comes back here.
 * Throughout, an >= bn >= 1. */
#ifndef DOT_LIMBS_PRODUCT_H
#define DOT_LIMBS_PRODUCT_H

#include "context.h"
#include "limbs/chain.h"

/* r[0, an + bn) = a * b. */
typedef void dot_product_method(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                                const dot_limb *b, size_t bn, dot_limb *scratch);

/* The best method for these lengths. */
dot_product_method dot_product;
/* For bn > ceil(an / 2). */
dot_product_method dot_karatsuba;
/* For bn > 2 ceil(an / 3). */
dot_product_method dot_toom3;

static inline bool is_square(const dot_limb *a, size_t an, const dot_limb *b, size_t bn) {
    return a == b && an == bn;
}

/* Scratch is handed out in whole cache lines. */
static inline dot_limb *take_scratch(dot_limb **scratch, size_t n) {
    dot_limb *taken = *scratch;
    *scratch += (n + 7) / 8 * 8;
    return taken;
}

/* r[0, an) = |a - b|, for an >= bn; returns whether a < b. */
static inline bool distance(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                            const dot_limb *b, size_t bn) {
    while (an > bn && a[an - 1] == 0)
        r[--an] = 0;
    if (an == bn)
        while (an > 0 && a[an - 1] == b[an - 1])
            r[bn = --an] = 0;
    const bool less = an == bn && an > 0 && a[an - 1] < b[an - 1];
    dot_sub(ctx, r, less ? b : a, an, less ? a : b, bn);
    return less;
}

#endif
