/* Batches of four in AVX2, with digits in doubles. */
#include "backend/avx2/vec.h"

enum { LANES = VEC_LANES, PAIR_BLOCK = 4, SQUARE_BLOCK = 6 };

static inline fvec fvec_floor(fvec x) {
    return _mm256_floor_pd(x);
}

#define OWN_INNER_STEPS
#include "batch/double_digits.h"

static inline word word_or_masked(word x, word y, word mask) {
    return (word)_mm256_blendv_pd((__m256d)x, (__m256d)y, (__m256d)mask);
}

/* The steps of double_digits.h, without the loads and copies that compilers add: those take
 * as long to issue as arithmetic does. */
static inline column column_add_product(column sum, digit a, const digit *b) {
    digit part;
    __asm__("vmovapd %[high], %[part]\n\t"
            "vfmadd231pd %[b], %[a], %[high]\n\t"
            "vsubpd %[high], %[part], %[part]\n\t"
            "vfmadd231pd %[b], %[a], %[part]\n\t"
            "vaddpd %[part], %[low], %[low]"
            : [low] "+x"(sum.low), [high] "+&x"(sum.high), [part] "=&x"(part)
            : [a] "x"(a), [b] "m"(*b));
    return sum;
}

static inline column column_add_pair(column sum, digit ai, digit bi, const digit *aj,
                                     const digit *bj) {
    digit x, y, part;
    __asm__(
        "vsubpd %[aj], %[ai], %[x]\n\t"
        "vsubpd %[bj], %[bi], %[y]\n\t"
        "vmovapd %[high], %[part]\n\t"
        "vfnmadd231pd %[x], %[y], %[high]\n\t"
        "vsubpd %[high], %[part], %[part]\n\t"
        "vfnmadd231pd %[x], %[y], %[part]\n\t"
        "vaddpd %[part], %[low], %[low]"
        : [low] "+x"(sum.low), [high] "+x"(sum.high), [x] "=&x"(x), [y] "=&x"(y), [part] "=&x"(part)
        : [ai] "x"(ai), [bi] "x"(bi), [aj] "m"(*aj), [bj] "m"(*bj));
    return sum;
}

#include "batch/template.h"

/* Tuned on an AMD Zen 3. */
const dot_batch_kernels dot_avx2_batch = {BATCH_KERNELS, .karatsuba_mul_digits = 192,
                                          .karatsuba_sqr_digits = 192};
