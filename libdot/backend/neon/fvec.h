/* Two doubles in NEON, for the transform. The operators + - * work lane by lane. */
#ifndef DOT_NEON_FVEC_H
#define DOT_NEON_FVEC_H

#include "backend/neon/vec.h"

/* With 32 registers, compilers need no persuading to load a value once. */
static inline fvec fvec_in_register(fvec x) {
    return x;
}

/* x y - z and z - x y, each rounded once. */
static inline fvec fvec_fms(fvec x, fvec y, fvec z) {
    return vfmaq_f64(-z, x, y);
}

static inline fvec fvec_fnma(fvec x, fvec y, fvec z) {
    return vfmsq_f64(z, x, y);
}

static inline void fvec_transpose(fvec x[VEC_LANES]) {
    const fvec first = vzip1q_f64(x[0], x[1]);
    x[1] = vzip2q_f64(x[0], x[1]);
    x[0] = first;
}

/* Lane l gets the word at bytes + offsets[l]. */
static inline vec vec_gather(const uint8_t *bytes, const size_t offsets[VEC_LANES]) {
    return (vec)vcombine_u8(vld1_u8(bytes + offsets[0]), vld1_u8(bytes + offsets[1]));
}

#endif
