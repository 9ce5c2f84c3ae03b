/* dotbc's short divisions need only half of each product, which they sum on the scalar multiplier.
 * A wide vector unit does the whole product sooner. This is not part of dot.h. */
#ifndef DOT_SHORT_WHOLE_H
#define DOT_SHORT_WHOLE_H

#include "context.h"
#include "limbs/kernels.h"

#include <assert.h>

/* r[0, 2 n) = a * b, if that is the quicker way on this engine. Otherwise false. */
static inline bool dot_mul_if_quicker_than_half(const dot_ctx *ctx, dot_limb *r, const dot_limb *a,
                                                const dot_limb *b, size_t n) {
    const dot_limb_kernels *const kernels = ctx->backend->limbs;
    assert(kernels->beats_half_from >= DOT_LEAST_COLUMNS);
    if (n < kernels->beats_half_from || n > kernels->mul_limit)
        return false;
    kernels->mul(r, a, n, b, n);
    return true;
}

#endif
