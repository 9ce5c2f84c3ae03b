/* Batches of eight in AVX-512 without IFMA, with digits in doubles. */
#include "backend/avx512/vec.h"

enum { LANES = VEC_LANES, PAIR_BLOCK = 6, SQUARE_BLOCK = 8 };

static inline fvec fvec_floor(fvec x) {
    return _mm512_floor_pd(x);
}

#include "batch/double_digits.h"

#include "batch/template.h"

/* Tuned on Intel Emerald Rapids. */
const dot_batch_kernels dot_avx512_batch = {BATCH_KERNELS, .karatsuba_mul_digits = 144,
                                            .karatsuba_sqr_digits = 176};
