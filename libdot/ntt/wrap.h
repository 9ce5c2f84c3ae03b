/* Products modulo B^rn - 1. */
#ifndef DOT_NTT_WRAP_H
#define DOT_NTT_WRAP_H

#include "ntt/convolve.h"

/* An operand made ready for one step of dot_ntt_wrap, and through `next` for those after it. */
typedef struct dot_ntt_kept {
    struct dot_ntt_kept *next;
    dot_ntt_operand plus; /* the operand of the next step */
    void *spectrum;
    size_t bytes; /* of the block that starts with this */
} dot_ntt_kept;

/* The plan for the first step, which has no ring if rn is too short for one. */
dot_ntt_plan dot_ntt_wrap_plan(const dot_ntt_kernels *kernels, size_t rn);

/* A block with room for a spectrum and `limbs` more after it, or NULL. */
dot_ntt_kept *dot_ntt_kept_new(const dot_ctx *ctx, dot_ntt_plan plan, size_t limbs);
void dot_ntt_kept_free(const dot_ctx *ctx, dot_ntt_kept *kept);

/* Sets *kept, which the caller frees even on failure. */
dot_status dot_ntt_wrap_keep(dot_ctx *ctx, dot_ntt_plan plan, dot_ntt_kept **kept,
                             dot_ntt_operand operand);

/* r[0, rn) = the product, whose operands are unsigned and have at most rn limbs. `kept` is NULL or
 * stands for pair->a. Without a ring in the plan it takes the whole product. */
dot_status dot_ntt_wrap(dot_ctx *ctx, dot_ntt_plan plan, dot_limb *r, size_t rn,
                        const dot_ntt_pair *pair, const dot_ntt_kept *kept);

/* Whether an operand is too short for a transform of the result's length to pay. */
bool dot_ntt_has_short(const dot_ctx *ctx, const dot_ntt_pair *pair);

#endif
