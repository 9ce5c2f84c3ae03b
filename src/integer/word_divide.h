/* Division of any number of limbs by one. */
#ifndef INTEGER_WORD_DIVIDE_H
#define INTEGER_WORD_DIVIDE_H

#include "dot.h"

/* q[0, size) = a / d, for size >= 1 and d != 0; returns the remainder. q is a, or apart from it. */
dot_limb divide_by_word(const dot_ctx *ctx, dot_limb *q, const dot_limb *a, size_t size,
                        dot_limb d);

#endif
