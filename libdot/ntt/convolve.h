/* Products modulo B^limbs + 1 under one plan. */
#ifndef DOT_NTT_CONVOLVE_H
#define DOT_NTT_CONVOLVE_H

#include "ntt/plan.h"

/* A number of no more limbs than the plan. If it has just as many, it is read in two's complement,
 * plus the bit `below`; otherwise that bit is 0. */
typedef struct dot_ntt_operand {
    const dot_limb *limbs;
    size_t count;
    bool below;
    const void *spectrum; /* from dot_ntt_transform under the same plan, or NULL */
} dot_ntt_operand;

/* The factors of a product. Only `a` may have a spectrum. */
typedef struct dot_ntt_pair {
    dot_ntt_operand a, b;
} dot_ntt_pair;

static inline bool dot_ntt_is_square(const dot_ntt_pair *pair) {
    return pair->a.spectrum == NULL && pair->a.limbs == pair->b.limbs &&
           pair->a.count == pair->b.count;
}

/* Writes dot_ntt_spectrum_bytes. */
dot_status dot_ntt_transform(dot_ctx *ctx, dot_ntt_plan plan, void *spectrum,
                             const dot_ntt_operand *operand);

/* r[0, rn) = the low limbs of the product, for rn up to the plan's limbs. If it is all of them, the
 * product is r + *carry B^rn. NULL for scratch takes the context's; a pair with a spectrum needs
 * dot_ntt_spectrum_bytes. */
dot_status dot_ntt_convolve(dot_ctx *ctx, dot_ntt_plan plan, dot_limb *r, size_t rn,
                            __int128 *carry, const dot_ntt_pair *pair, void *scratch);

#endif
