#include "libdot-gmp/product.h"

#include <string.h>

/* The scalar engine loses to GMP's assembly and higher Toom methods, and NEON is unmeasured. */
bool dot_gmp_wins(const dot_ctx *ctx) {
    static const char *const winners[] = {"avx2", "avx512", "ifma", "ifma256"};
    for (size_t i = 0; i < sizeof winners / sizeof *winners; i++)
        if (strcmp(dot_ctx_engine(ctx), winners[i]) == 0)
            return true;
    return false;
}

static bool low_product(dot_ctx *ctx, const dot_allocator *allocator, const dot_gmp_product *p) {
    const size_t bytes = (p->an + p->bn) * sizeof(dot_limb);
    dot_limb *whole = allocator->allocate(allocator->user, bytes);
    if (whole == NULL)
        return false;
    const bool ok = dot_mul(ctx, whole, p->a, p->an, p->b, p->bn) == DOT_OK;
    if (ok)
        memcpy(p->r, whole, p->rn * sizeof *whole);
    allocator->release(allocator->user, whole, bytes);
    return ok;
}

static bool is_zero(const dot_limb *a, size_t n) {
    while (n > 0 && a[n - 1] == 0)
        n--;
    return n == 0;
}

/* Modulo B^rn - 1, zero has two forms, and libdot may give either. GMP's callers expect 0 if an
 * operand is 0, and B^rn - 1 otherwise. */
static bool wrapped_product(dot_ctx *ctx, const dot_gmp_product *p) {
    if (is_zero(p->a, p->an) || is_zero(p->b, p->bn)) {
        memset(p->r, 0, p->rn * sizeof *p->r);
        return true;
    }
    if (dot_mul_wrap(ctx, p->r, p->rn, p->a, p->an, p->b, p->bn) != DOT_OK)
        return false;
    if (is_zero(p->r, p->rn))
        memset(p->r, 0xff, p->rn * sizeof *p->r);
    return true;
}

bool dot_gmp_multiply(dot_ctx *ctx, const dot_allocator *allocator, const dot_gmp_product *p) {
    if (p->kind == DOT_GMP_WHOLE)
        return dot_mul(ctx, p->r, p->a, p->an, p->b, p->bn) == DOT_OK;
    return p->kind == DOT_GMP_LOW ? low_product(ctx, allocator, p) : wrapped_product(ctx, p);
}
