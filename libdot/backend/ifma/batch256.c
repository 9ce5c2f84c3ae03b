/* Batches of four in 256-bit IFMA. */
#include "backend/intrinsics.h"

#include <stdint.h>

enum { LANES = 4 };

typedef int64_t digit __attribute__((vector_size(8 * LANES), may_alias));

static inline digit add_low_half(digit sum, digit a, digit b) {
    return (digit)_mm256_madd52lo_epu64((__m256i)sum, (__m256i)a, (__m256i)b);
}

static inline digit add_high_half(digit sum, digit a, digit b) {
    return (digit)_mm256_madd52hi_epu64((__m256i)sum, (__m256i)a, (__m256i)b);
}

#include "backend/ifma/batch_columns.h"

#include "batch/template.h"

/* Tuned on Intel Emerald Rapids. */
const dot_batch_kernels dot_ifma256_batch = {BATCH_KERNELS, .karatsuba_mul_digits = 76,
                                             .karatsuba_sqr_digits = 128};
