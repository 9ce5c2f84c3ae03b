/* Batches of two in NEON, with digits in doubles. */
#include <arm_neon.h>

enum { LANES = 2, PAIR_BLOCK = 6, SQUARE_BLOCK = 8 };

typedef double digit __attribute__((vector_size(8 * LANES), may_alias));

static inline digit digit_fma(digit a, digit b, digit c) {
    return vfmaq_f64(c, a, b);
}

static inline digit digit_floor(digit x) {
    return vrndmq_f64(x);
}

#include "batch/double_digits.h"

#include "batch/template.h"

/* Untuned. */
const dot_batch_kernels dot_neon_batch = {BATCH_KERNELS, .karatsuba_mul_digits = 192,
                                          .karatsuba_sqr_digits = 192};
