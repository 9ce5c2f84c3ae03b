/* Batches of eight in AVX-512 without IFMA, with digits in doubles. */
#include "backend/intrinsics.h"

enum { LANES = 8, PAIR_BLOCK = 6, SQUARE_BLOCK = 8 };

typedef double digit __attribute__((vector_size(8 * LANES), may_alias));

static inline digit digit_fma(digit a, digit b, digit c) {
    return _mm512_fmadd_pd(a, b, c);
}

static inline digit digit_floor(digit x) {
    return _mm512_floor_pd(x);
}

#include "batch/double_digits.h"

#include "batch/template.h"

/* Untuned. */
const dot_batch_kernels dot_avx512_batch = {BATCH_KERNELS, .karatsuba_mul_digits = 192,
                                            .karatsuba_sqr_digits = 192};
