/* Four 64-bit lanes in AVX2. The operators + - & | ^ << >> work lane by lane. */
#ifndef DOT_AVX2_VEC_H
#define DOT_AVX2_VEC_H

#include "backend/intrinsics.h"

#include <stddef.h>
#include <stdint.h>

enum { VEC_LANES = 4 };

typedef uint64_t vec __attribute__((vector_size(8 * VEC_LANES)));
typedef double fvec __attribute__((vector_size(8 * VEC_LANES)));

/* Loads and stores take any alignment. */
static inline vec vec_load(const uint64_t *from) {
    return (vec)_mm256_loadu_si256((const void *)from);
}

static inline void vec_store(uint64_t *to, vec x) {
    _mm256_storeu_si256((void *)to, (__m256i)x);
}

static inline vec vec_broadcast(uint64_t x) {
    return (vec)_mm256_set1_epi64x((int64_t)x);
}

/* The whole products of the lanes' low 32 bits. */
static inline vec vec_mul32(vec x, vec y) {
    return (vec)_mm256_mul_epu32((__m256i)x, (__m256i)y);
}

static inline fvec fvec_broadcast(double x) {
    return _mm256_set1_pd(x);
}

/* x y + z, rounded once. */
static inline fvec fvec_fma(fvec x, fvec y, fvec z) {
    return _mm256_fmadd_pd(x, y, z);
}

#endif
