/* Batches of two in NEON, with digits in doubles. */
#include "backend/neon/vec.h"

enum { LANES = VEC_LANES, PAIR_BLOCK = 6, SQUARE_BLOCK = 8 };

static inline fvec fvec_floor(fvec x) {
    return vrndmq_f64(x);
}

#include "batch/double_digits.h"

#include "batch/template.h"

/* Untuned. */
const dot_batch_kernels dot_neon_batch = {BATCH_KERNELS, .karatsuba_mul_digits = 192,
                                          .karatsuba_sqr_digits = 192};
