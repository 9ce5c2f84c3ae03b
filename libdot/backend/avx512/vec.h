/* Eight 64-bit lanes in AVX-512. The operators + - & | ^ << >> work lane by lane. */
#ifndef DOT_AVX512_VEC_H
#define DOT_AVX512_VEC_H

#include "backend/intrinsics.h"

#include <stddef.h>
#include <stdint.h>

enum { VEC_LANES = 8 };

typedef uint64_t vec __attribute__((vector_size(8 * VEC_LANES)));
typedef double fvec __attribute__((vector_size(8 * VEC_LANES)));

/* Loads and stores take any alignment. */
static inline vec vec_load(const uint64_t *from) {
    return (vec)_mm512_loadu_si512(from);
}

static inline void vec_store(uint64_t *to, vec x) {
    _mm512_storeu_si512(to, (__m512i)x);
}

static inline vec vec_broadcast(uint64_t x) {
    return (vec)_mm512_set1_epi64((int64_t)x);
}

/* The whole products of the lanes' low 32 bits. */
static inline vec vec_mul32(vec x, vec y) {
    return (vec)_mm512_mul_epu32((__m512i)x, (__m512i)y);
}

static inline fvec fvec_broadcast(double x) {
    return _mm512_set1_pd(x);
}

/* x y + z, rounded once. */
static inline fvec fvec_fma(fvec x, fvec y, fvec z) {
    return _mm512_fmadd_pd(x, y, z);
}

#endif
