/* dot_add and dot_sub. Operands of one length take a path with no stack frame. */
#include "context.h"
#include "limbs/chain.h"

#include <assert.h>

/* Shorter sums gain nothing from a back end. */
enum { SHORT_SUM = 64 };

/* The shortest sums take a few cycles, of which one more fetch of instructions would be a share. */
#define LINE_ALIGNED __attribute__((aligned(64)))

KERNEL_PART dot_limb equal_sum(sum_kind kind, const dot_ctx *ctx, dot_limb *r, const dot_limb *a,
                               const dot_limb *b, size_t n) {
    /* Tested apart, so that the shortest sums meet no other branch. */
    if (__builtin_expect(n >= 1 && n <= 16, 1))
        return chain_sum(kind, r, a, b, n, 0);
    if (n < SHORT_SUM)
        return chain_sum(kind, r, a, b, n, 0);
    const dot_limb_kernels *kernels = ctx->backend->limbs;
    return (kind == SUM_ADD ? kernels->add : kernels->sub)(r, a, b, n);
}

static __attribute__((noinline)) dot_limb unequal_add(const dot_ctx *ctx, dot_limb *r,
                                                      const dot_limb *a, size_t an,
                                                      const dot_limb *b, size_t bn) {
    return chain_limb(SUM_ADD, r + bn, a + bn, an - bn, equal_sum(SUM_ADD, ctx, r, a, b, bn));
}

static __attribute__((noinline)) dot_limb unequal_sub(const dot_ctx *ctx, dot_limb *r,
                                                      const dot_limb *a, size_t an,
                                                      const dot_limb *b, size_t bn) {
    return chain_limb(SUM_SUB, r + bn, a + bn, an - bn, equal_sum(SUM_SUB, ctx, r, a, b, bn));
}

LINE_ALIGNED dot_limb dot_add(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                              const dot_limb *b, size_t bn) {
    assert(an >= bn);
    return __builtin_expect(an == bn, 1) ? equal_sum(SUM_ADD, ctx, r, a, b, bn)
                                         : unequal_add(ctx, r, a, an, b, bn);
}

LINE_ALIGNED dot_limb dot_sub(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                              const dot_limb *b, size_t bn) {
    assert(an >= bn);
    return __builtin_expect(an == bn, 1) ? equal_sum(SUM_SUB, ctx, r, a, b, bn)
                                         : unequal_sub(ctx, r, a, an, b, bn);
}
