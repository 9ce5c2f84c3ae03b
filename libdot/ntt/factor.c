/* Products that wrap around or share a factor. */
#include "context.h"

#include <string.h>

struct dot_factor {
    const dot_limb *limbs;
    size_t count;
    size_t rn;
};

static dot_status add_product(dot_ctx *ctx, dot_limb *r, size_t rn, const dot_limb *a, size_t an,
                              const dot_limb *b, size_t bn) {
    const size_t n = an + bn;
    dot_limb *product = dot_allocate(ctx, n * sizeof *product);
    if (product == NULL)
        return DOT_NO_MEMORY;
    const dot_status status = dot_mul(ctx, product, a, an, b, bn);
    for (size_t done = 0; status == DOT_OK && done < n; done += rn) {
        const dot_limb carry = dot_add(ctx, r, r, rn, product + done, n - done < rn ? n - done : rn);
        dot_add(ctx, r, r, rn, &carry, 1);
    }
    dot_release(ctx, product, n * sizeof *product);
    return status;
}

size_t dot_wrap_size(const dot_ctx *ctx, size_t n) {
    (void)ctx;
    return n;
}

dot_status dot_mul_wrap(dot_ctx *ctx, dot_limb *r, size_t rn, const dot_limb *a, size_t an,
                        const dot_limb *b, size_t bn) {
    memset(r, 0, rn * sizeof *r);
    return add_product(ctx, r, rn, a, an, b, bn);
}

dot_status dot_factor_new(dot_ctx *ctx, dot_factor **f, const dot_limb *a, size_t an, size_t rn,
                          dot_fit fit) {
    (void)fit;
    *f = dot_allocate(ctx, sizeof **f);
    if (*f == NULL)
        return DOT_NO_MEMORY;
    **f = (dot_factor){a, an, rn};
    return DOT_OK;
}

void dot_factor_free(dot_ctx *ctx, dot_factor *f) {
    dot_release(ctx, f, sizeof *f);
}

dot_status dot_factor_mul(dot_ctx *ctx, dot_limb *r, const dot_factor *f, const dot_limb *b,
                          size_t bn) {
    return dot_mul_wrap(ctx, r, f->rn, f->limbs, f->count, b, bn);
}

dot_status dot_factor_mul_add(dot_ctx *ctx, dot_limb *r, const dot_factor *f, const dot_limb *b,
                              size_t bn, const dot_limb *c, size_t cn, const dot_limb *d,
                              size_t dn) {
    const dot_status status = dot_factor_mul(ctx, r, f, b, bn);
    return status == DOT_OK ? add_product(ctx, r, f->rn, c, cn, d, dn) : status;
}
