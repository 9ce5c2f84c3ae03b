/* Products by number-theoretic transform. docs/transform.md has the method. */
#ifndef DOT_NTT_H
#define DOT_NTT_H

#include "dot.h"

/* r[0, an + bn) = a * b, for any an, bn >= 1. Squares if a == b and an == bn. Uses the context's
 * scratch block. */
dot_status dot_ntt_mul(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                       size_t bn);

#endif
