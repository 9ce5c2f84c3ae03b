/* Whole products. A long operand goes past a short one in slices, when that is cheaper. */
#include "ntt/ntt.h"

#include "context.h"
#include "ntt/convolve.h"

#include <string.h>

/* Limbs for the short operand's transform to hold, in multiples of that operand. */
static const uint8_t slice_ratios[] = {3, 4, 6, 9, 14};

/* The cheapest plan, which may be too short for the product. In quarters of a plan's cost, a kept
 * transform is one and a slice is three. */
static dot_ntt_plan choose(const dot_ntt_kernels *kernels, size_t an, size_t bn) {
    dot_ntt_plan best = dot_ntt_choose(kernels, an + bn + 1, NTT_WHOLE);
    uint64_t best_cost = best.ring != NULL ? 4 * dot_ntt_cost(best) : UINT64_MAX;
    for (size_t i = 0; i < sizeof slice_ratios && 2 * (slice_ratios[i] - 1U) * bn <= an; i++) {
        const size_t slices = an / ((slice_ratios[i] - 1U) * bn);
        const dot_ntt_plan plan = dot_ntt_choose(kernels, an / slices + bn + 2, NTT_WHOLE);
        if (plan.ring == NULL)
            break;
        const size_t slice = dot_ntt_limbs(plan) - 1 - bn;
        const uint64_t cost = (1 + 3 * ((an + slice - 1) / slice)) * dot_ntt_cost(plan);
        if (cost < best_cost) {
            best = plan;
            best_cost = cost;
        }
    }
    return best;
}

static dot_status mul_in_slices(dot_ctx *ctx, dot_ntt_plan plan, dot_limb *r, const dot_limb *a,
                                size_t an, const dot_limb *b, size_t bn) {
    const size_t slice = dot_ntt_limbs(plan) - 1 - bn;
    const size_t spectrum_bytes = dot_ntt_spectrum_bytes(plan);
    uint8_t *spectrum = dot_scratch(ctx, 2 * spectrum_bytes + bn * sizeof *r);
    if (spectrum == NULL)
        return DOT_NO_MEMORY;
    dot_limb *overlap = (dot_limb *)(spectrum + 2 * spectrum_bytes);
    dot_ntt_pair pair = {.a = {.limbs = b, .count = bn, .spectrum = spectrum}};
    dot_status status = dot_ntt_transform(ctx, plan, spectrum, &pair.a);
    for (size_t at = 0; status == DOT_OK && at < an; at += slice) {
        const size_t count = an - at < slice ? an - at : slice;
        const size_t shared = at > 0 ? bn : 0;
        memcpy(overlap, r + at, shared * sizeof *r);
        pair.b = (dot_ntt_operand){.limbs = a + at, .count = count};
        status = dot_ntt_convolve(ctx, plan, r + at, count + bn, &(__int128){0}, &pair,
                                  spectrum + spectrum_bytes);
        if (status == DOT_OK)
            dot_add(ctx, r + at, r + at, count + bn, overlap, shared);
    }
    return status;
}

dot_status dot_ntt_mul(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                       size_t bn) {
    if (an < bn)
        return dot_ntt_mul(ctx, r, b, bn, a, an);
    const dot_ntt_plan plan = choose(ctx->backend->ntt, an, bn);
    if (plan.ring == NULL)
        return DOT_NO_MEMORY;
    if (dot_ntt_limbs(plan) <= an + bn)
        return mul_in_slices(ctx, plan, r, a, an, b, bn);
    const dot_ntt_pair pair = {{.limbs = a, .count = an}, {.limbs = b, .count = bn}};
    return dot_ntt_convolve(ctx, plan, r, an + bn, &(__int128){0}, &pair, NULL);
}
