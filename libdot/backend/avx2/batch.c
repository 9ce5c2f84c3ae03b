/* Batches of four in AVX2, with digits in doubles. */
#include "backend/intrinsics.h"

enum { LANES = 4, BLOCK = 6 };

typedef double digit __attribute__((vector_size(8 * LANES), may_alias));

static inline digit digit_fma(digit a, digit b, digit c) {
    return _mm256_fmadd_pd(a, b, c);
}

static inline digit digit_floor(digit x) {
    return _mm256_floor_pd(x);
}

#include "batch/double_digits.h"

#include "batch/template.h"

/* Tuned on an AMD Zen 3. */
const dot_batch_kernels dot_avx2_batch = {BATCH_KERNELS, .karatsuba_mul_digits = 80,
                                          .karatsuba_sqr_digits = 140};
