/* Sums of products modulo B^limbs + 1 under one plan. */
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

/* The products of operands 0 and 1, and of 2 and 3 if there are two terms. Only operand 0 may have
 * a spectrum. */
typedef struct dot_ntt_sum {
    dot_ntt_operand operands[4];
    size_t terms;
} dot_ntt_sum;

/* Whether operand i is the second of a square. */
static inline bool dot_ntt_repeats(const dot_ntt_sum *sum, size_t i) {
    const dot_ntt_operand *x = &sum->operands[i];
    return i % 2 == 1 && x[-1].spectrum == NULL && x[-1].limbs == x->limbs &&
           x[-1].count == x->count;
}

/* Writes dot_ntt_spectrum_bytes. */
dot_status dot_ntt_transform(dot_ctx *ctx, dot_ntt_plan plan, void *spectrum,
                             const dot_ntt_operand *operand);

/* r[0, rn) = the low limbs of the sum, for rn up to the plan's limbs. If it is all of them, the sum
 * is r + *carry B^rn. NULL for scratch takes the context's; one term with a spectrum needs
 * dot_ntt_spectrum_bytes. */
dot_status dot_ntt_convolve(dot_ctx *ctx, dot_ntt_plan plan, dot_limb *r, size_t rn,
                            __int128 *carry, const dot_ntt_sum *sum, void *scratch);

#endif
