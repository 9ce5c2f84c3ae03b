/* dot_add and dot_sub. Operands of one length take a path with no stack frame. */
#include "context.h"
#include "limbs/chain.h"

#include <assert.h>

/* Shorter sums gain nothing from a back end. */
enum { SHORT_SUM = 64 };

/* The shortest sums take only a few cycles, so even one more instruction fetch would show. */
#define LINE_ALIGNED __attribute__((aligned(64)))

KERNEL_PART dot_limb equal_sum(sum_kind kind, const dot_ctx *ctx, dot_limb *r, const dot_limb *a,
                               const dot_limb *b, size_t n) {
    if (n < SHORT_SUM)
        return chain_sum(kind, r, a, b, n, 0);
    const dot_limb_kernels *kernels = ctx->backend->limbs;
    return (kind == SUM_ADD ? kernels->add : kernels->sub)(r, a, b, n);
}

/* Out of line, so that the shortest sums find their arguments in place. */
#define APART static __attribute__((noinline))

APART dot_limb equal_add(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t n,
                         const dot_limb *b) {
    return equal_sum(SUM_ADD, ctx, r, a, b, n);
}

APART dot_limb equal_sub(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t n,
                         const dot_limb *b) {
    return equal_sum(SUM_SUB, ctx, r, a, b, n);
}

APART dot_limb unequal_add(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                           const dot_limb *b, size_t bn) {
    return chain_limb(SUM_ADD, r + bn, a + bn, an - bn, equal_sum(SUM_ADD, ctx, r, a, b, bn));
}

APART dot_limb unequal_sub(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                           const dot_limb *b, size_t bn) {
    return chain_limb(SUM_SUB, r + bn, a + bn, an - bn, equal_sum(SUM_SUB, ctx, r, a, b, bn));
}

KERNEL_PART dot_limb any_sum(sum_kind kind, const dot_ctx *ctx, dot_limb *r, const dot_limb *a,
                             size_t an, const dot_limb *b, size_t bn) {
    assert(an >= bn);
    if (__builtin_expect(an != bn, 0))
        return (kind == SUM_ADD ? unequal_add : unequal_sub)(ctx, r, a, an, b, bn);
    if (__builtin_expect(an == 0 || an > STRAIGHT_LIMBS, 0))
        return (kind == SUM_ADD ? equal_add : equal_sub)(ctx, r, a, an, b);
    return chain_sum(kind, r, a, b, an, 0);
}

LINE_ALIGNED dot_limb dot_add(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                              const dot_limb *b, size_t bn) {
    return any_sum(SUM_ADD, ctx, r, a, an, b, bn);
}

LINE_ALIGNED dot_limb dot_sub(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                              const dot_limb *b, size_t bn) {
    return any_sum(SUM_SUB, ctx, r, a, an, b, bn);
}
