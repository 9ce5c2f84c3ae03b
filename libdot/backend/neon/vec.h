/* Two 64-bit lanes in NEON. The operators + - & | ^ << >> work lane by lane. */
#ifndef DOT_NEON_VEC_H
#define DOT_NEON_VEC_H

#include <arm_neon.h>

#include <stddef.h>
#include <stdint.h>

enum { VEC_LANES = 2 };

typedef uint64_t vec __attribute__((vector_size(8 * VEC_LANES)));
typedef double fvec __attribute__((vector_size(8 * VEC_LANES)));

/* Loads and stores take any alignment. */
static inline vec vec_load(const uint64_t *from) {
    return (vec)vld1q_u64(from);
}

static inline void vec_store(uint64_t *to, vec x) {
    vst1q_u64(to, (uint64x2_t)x);
}

static inline vec vec_broadcast(uint64_t x) {
    return (vec)vdupq_n_u64(x);
}

/* The whole products of the lanes' low 32 bits. */
static inline vec vec_mul32(vec x, vec y) {
    return (vec)vmull_u32(vmovn_u64((uint64x2_t)x), vmovn_u64((uint64x2_t)y));
}

static inline fvec fvec_broadcast(double x) {
    return vdupq_n_f64(x);
}

/* x y + z, rounded once. */
static inline fvec fvec_fma(fvec x, fvec y, fvec z) {
    return vfmaq_f64(z, x, y);
}

#endif
