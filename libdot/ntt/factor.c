/* dot_wrap_size, dot_mul_wrap and the factors. */
#include "context.h"
#include "ntt/wrap.h"

#include <assert.h>

/* A spectrum is three to five times its result. A longer one than this is not worth its memory. */
enum { MOST_KEPT_BYTES = 96 << 20 };

struct dot_factor {
    dot_ntt_operand operand;
    size_t rn;
    dot_fit fit;
    dot_ntt_plan plan;  /* has no ring if the products are too short for one */
    dot_ntt_kept *kept; /* or NULL */
};

size_t dot_wrap_size(const dot_ctx *ctx, size_t n) {
    const dot_ntt_plan plan = dot_ntt_wrap_plan(ctx->backend->ntt, n);
    return plan.ring != NULL ? 2 * dot_ntt_limbs(plan) : n;
}

/* A length that dot_wrap_size would not give gets whole products, which are right for any. */
static dot_ntt_plan wrap_plan(const dot_ctx *ctx, size_t rn) {
    const dot_ntt_plan plan = dot_ntt_wrap_plan(ctx->backend->ntt, rn);
    return plan.ring != NULL && 2 * dot_ntt_limbs(plan) == rn ? plan : (dot_ntt_plan){0};
}

static dot_ntt_operand operand_of(const dot_limb *limbs, size_t count) {
    assert(count >= 1);
    return (dot_ntt_operand){.limbs = limbs, .count = count};
}

dot_status dot_mul_wrap(dot_ctx *ctx, dot_limb *r, size_t rn, const dot_limb *a, size_t an,
                        const dot_limb *b, size_t bn) {
    assert(an <= rn && bn <= rn);
    const dot_ntt_sum sum = {{operand_of(a, an), operand_of(b, bn)}, 1};
    return dot_ntt_wrap(ctx, an + bn > rn ? wrap_plan(ctx, rn) : (dot_ntt_plan){0}, r, rn, &sum,
                        NULL);
}

static dot_status keep(dot_ctx *ctx, dot_factor *f) {
    if (f->fit == DOT_WRAPPED) {
        f->plan = wrap_plan(ctx, f->rn);
        if (f->plan.ring == NULL || 2 * dot_ntt_spectrum_bytes(f->plan) > MOST_KEPT_BYTES)
            return DOT_OK;
        return dot_ntt_wrap_keep(ctx, f->plan, &f->kept, f->operand);
    }
    f->plan = dot_ntt_choose(ctx->backend->ntt, f->rn + 1, NTT_TWO_PRODUCTS);
    if (f->plan.ring == NULL || dot_ntt_spectrum_bytes(f->plan) > MOST_KEPT_BYTES)
        return DOT_OK;
    f->kept = dot_ntt_kept_new(ctx, f->plan, 0);
    if (f->kept == NULL)
        return DOT_NO_MEMORY;
    f->operand.spectrum = f->kept->spectrum;
    return dot_ntt_transform(ctx, f->plan, f->kept->spectrum, &f->operand);
}

dot_status dot_factor_new(dot_ctx *ctx, dot_factor **f, const dot_limb *a, size_t an, size_t rn,
                          dot_fit fit) {
    assert(an <= rn);
    *f = dot_allocate(ctx, sizeof **f);
    if (*f == NULL)
        return DOT_NO_MEMORY;
    **f = (dot_factor){.operand = operand_of(a, an), .rn = rn, .fit = fit};
    const dot_status status = an >= ctx->backend->ntt->factor_limbs ? keep(ctx, *f) : DOT_OK;
    if (status != DOT_OK) {
        dot_factor_free(ctx, *f);
        *f = NULL;
    }
    return status;
}

void dot_factor_free(dot_ctx *ctx, dot_factor *f) {
    if (f != NULL)
        dot_ntt_kept_free(ctx, f->kept);
    dot_release(ctx, f, sizeof *f);
}

static dot_status evaluate(dot_ctx *ctx, dot_limb *r, const dot_factor *f, const dot_ntt_sum *sum) {
    if (f->fit == DOT_WRAPPED)
        return dot_ntt_wrap(ctx, f->plan, r, f->rn, sum, f->kept);
    /* A result that fits never wraps. */
    if (f->plan.ring == NULL || dot_ntt_has_short(ctx, sum) || (f->kept == NULL && sum->terms == 1))
        return dot_ntt_wrap(ctx, (dot_ntt_plan){0}, r, f->rn, sum, NULL);
    return dot_ntt_convolve(ctx, f->plan, r, f->rn, &(__int128){0}, sum, NULL);
}

dot_status dot_factor_mul(dot_ctx *ctx, dot_limb *r, const dot_factor *f, const dot_limb *b,
                          size_t bn) {
    return evaluate(ctx, r, f, &(dot_ntt_sum){{f->operand, operand_of(b, bn)}, 1});
}

dot_status dot_factor_mul_add(dot_ctx *ctx, dot_limb *r, const dot_factor *f, const dot_limb *b,
                              size_t bn, const dot_limb *c, size_t cn, const dot_limb *d,
                              size_t dn) {
    const dot_ntt_sum sum = {{f->operand, operand_of(b, bn), operand_of(c, cn), operand_of(d, dn)},
                             2};
    return evaluate(ctx, r, f, &sum);
}
