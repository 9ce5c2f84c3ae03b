/* dot_wrap_size, dot_mul_wrap and the factors. */
#include "context.h"
#include "ntt/wrap.h"

struct dot_factor {
    const dot_shared *maker; /* its plan and spectrum suit no other tables */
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
    return (dot_ntt_operand){.limbs = limbs, .count = count};
}

static bool is_within(size_t count, size_t most) {
    return count >= 1 && count <= most;
}

dot_status dot_mul_wrap(dot_ctx *ctx, dot_limb *r, size_t rn, const dot_limb *a, size_t an,
                        const dot_limb *b, size_t bn) {
    if (!is_within(an, rn) || !is_within(bn, rn))
        return DOT_INVALID;
    const dot_ntt_pair pair = {operand_of(a, an), operand_of(b, bn)};
    return dot_ntt_wrap(ctx, an + bn > rn ? wrap_plan(ctx, rn) : (dot_ntt_plan){0}, r, rn, &pair,
                        NULL);
}

static dot_status keep(dot_ctx *ctx, dot_factor *f) {
    const size_t most_bytes = ctx->shared->most_kept_bytes;
    if (f->fit == DOT_WRAPPED) {
        f->plan = wrap_plan(ctx, f->rn);
        if (f->plan.ring == NULL || 2 * dot_ntt_spectrum_bytes(f->plan) > most_bytes)
            return DOT_OK;
        return dot_ntt_wrap_keep(ctx, f->plan, &f->kept, f->operand);
    }
    f->plan = dot_ntt_choose(ctx->backend->ntt, f->rn + 1, NTT_WHOLE);
    if (f->plan.ring == NULL || dot_ntt_spectrum_bytes(f->plan) > most_bytes)
        return DOT_OK;
    f->kept = dot_ntt_kept_new(ctx, f->plan, 0);
    if (f->kept == NULL)
        return DOT_NO_MEMORY;
    f->operand.spectrum = f->kept->spectrum;
    return dot_ntt_transform(ctx, f->plan, f->kept->spectrum, &f->operand);
}

dot_status dot_factor_new(dot_ctx *ctx, dot_factor **f, const dot_limb *a, size_t an, size_t rn,
                          dot_fit fit) {
    *f = NULL;
    if (!is_within(an, rn) || (fit != DOT_WHOLE && fit != DOT_WRAPPED))
        return DOT_INVALID;
    *f = dot_allocate(ctx, sizeof **f);
    if (*f == NULL)
        return DOT_NO_MEMORY;
    **f = (dot_factor){.maker = ctx->shared, .operand = operand_of(a, an), .rn = rn, .fit = fit};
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

dot_status dot_factor_mul(dot_ctx *ctx, dot_limb *r, const dot_factor *f, const dot_limb *b,
                          size_t bn) {
    if (f->maker != ctx->shared ||
        !is_within(bn, f->fit == DOT_WHOLE ? f->rn - f->operand.count : f->rn))
        return DOT_INVALID;
    const dot_ntt_pair pair = {f->operand, operand_of(b, bn)};
    if (f->fit == DOT_WRAPPED)
        return dot_ntt_wrap(ctx, f->plan, r, f->rn, &pair, f->kept);
    /* A result that fits never wraps. */
    if (f->kept == NULL || dot_ntt_has_short(ctx, &pair))
        return dot_ntt_wrap(ctx, (dot_ntt_plan){0}, r, f->rn, &pair, NULL);
    return dot_ntt_convolve(ctx, f->plan, r, f->rn, &(__int128){0}, &pair, NULL);
}
