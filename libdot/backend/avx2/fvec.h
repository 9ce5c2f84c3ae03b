/* Four doubles in AVX2, for the transform. The operators + - * work lane by lane. */
#ifndef DOT_AVX2_FVEC_H
#define DOT_AVX2_FVEC_H

#include "backend/avx2/vec.h"

/* Makes the compiler load a value once, and not again for each instruction that uses it. */
static inline fvec fvec_in_register(fvec x) {
    __asm__("" : "+x"(x));
    return x;
}

/* x y - z and z - x y, each rounded once. */
static inline fvec fvec_fms(fvec x, fvec y, fvec z) {
    return _mm256_fmsub_pd(x, y, z);
}

static inline fvec fvec_fnma(fvec x, fvec y, fvec z) {
    return _mm256_fnmadd_pd(x, y, z);
}

static inline void fvec_transpose(fvec x[VEC_LANES]) {
    const fvec even01 = _mm256_unpacklo_pd(x[0], x[1]);
    const fvec odd01 = _mm256_unpackhi_pd(x[0], x[1]);
    const fvec even23 = _mm256_unpacklo_pd(x[2], x[3]);
    const fvec odd23 = _mm256_unpackhi_pd(x[2], x[3]);
    x[0] = _mm256_insertf128_pd(even01, _mm256_castpd256_pd128(even23), 1);
    x[1] = _mm256_insertf128_pd(odd01, _mm256_castpd256_pd128(odd23), 1);
    x[2] = _mm256_permute2f128_pd(even01, even23, 0x31);
    x[3] = _mm256_permute2f128_pd(odd01, odd23, 0x31);
}

/* Lane l gets the word at bytes + offsets[l]. Broadcasts and blends need no shuffle port. */
static inline vec vec_gather(const uint8_t *bytes, const size_t offsets[VEC_LANES]) {
    const __m256i word0 = _mm256_broadcastq_epi64(_mm_loadu_si64(bytes + offsets[0]));
    const __m256i word1 = _mm256_broadcastq_epi64(_mm_loadu_si64(bytes + offsets[1]));
    const __m256i word2 = _mm256_broadcastq_epi64(_mm_loadu_si64(bytes + offsets[2]));
    const __m256i word3 = _mm256_broadcastq_epi64(_mm_loadu_si64(bytes + offsets[3]));
    return (vec)_mm256_blend_epi32(_mm256_blend_epi32(word0, word1, 0x0c),
                                   _mm256_blend_epi32(word2, word3, 0xc0), 0xf0);
}

#endif
