/* Passes over a number's limbs that threads share when it is long. One pass is quick, but between
 * products that many cores have shared, the passes would be much of the time that is left. */
#ifndef DOT_SWEEP_H
#define DOT_SWEEP_H

#include "dot.h"

#include <stdbool.h>

/* Anything shorter is in this core's cache, and better left there. */
enum { DOT_SWEEP_LIMBS = 1 << 17, DOT_SWEEP_PIECE_LIMBS = 1 << 14 };

static inline bool dot_sweep_is_shared(const dot_ctx *ctx, size_t n) {
    return __builtin_expect(n >= DOT_SWEEP_LIMBS, 0) && dot_ctx_threads(ctx) > 1;
}

typedef enum dot_sweep_kind { DOT_SWEEP_ADD, DOT_SWEEP_SUB, DOT_SWEEP_MUL_LIMB } dot_sweep_kind;

/* The long case of the three functions that follow. */
dot_limb dot_sweep_with_carry(dot_ctx *ctx, dot_sweep_kind kind, dot_limb *r, const dot_limb *a,
                              size_t an, const dot_limb *b, size_t bn);

/* As dot_add. */
static inline dot_limb dot_sweep_add(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                                     const dot_limb *b, size_t bn) {
    return dot_sweep_is_shared(ctx, an) ? dot_sweep_with_carry(ctx, DOT_SWEEP_ADD, r, a, an, b, bn)
                                        : dot_add(ctx, r, a, an, b, bn);
}

/* As dot_sub. */
static inline dot_limb dot_sweep_sub(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                                     const dot_limb *b, size_t bn) {
    return dot_sweep_is_shared(ctx, an) ? dot_sweep_with_carry(ctx, DOT_SWEEP_SUB, r, a, an, b, bn)
                                        : dot_sub(ctx, r, a, an, b, bn);
}

/* As dot_mul_limb. */
static inline dot_limb dot_sweep_mul_limb(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                                          dot_limb b) {
    return dot_sweep_is_shared(ctx, an)
               ? dot_sweep_with_carry(ctx, DOT_SWEEP_MUL_LIMB, r, a, an, &(dot_limb){b}, 1)
               : dot_mul_limb(ctx, r, a, an, b);
}

/* r[0, n) = (a + top B^n) / 2^bits, cut to n limbs, for bits below 64. r is a, or apart from it. */
void dot_sweep_shift_right(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t n, uint32_t bits,
                           dot_limb top);

/* r[0, n) = 0. */
void dot_sweep_clear(dot_ctx *ctx, dot_limb *r, size_t n);

#endif
