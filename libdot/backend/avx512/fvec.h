/* Eight doubles in AVX-512, for the transform. The operators + - * work lane by lane. */
#ifndef DOT_AVX512_FVEC_H
#define DOT_AVX512_FVEC_H

#include "backend/avx512/vec.h"
#include "ntt/unroll.h"

#include <string.h>

/* With 32 registers, compilers need no persuading to load a value once. */
static inline fvec fvec_in_register(fvec x) {
    return x;
}

/* x y - z and z - x y, each rounded once. */
static inline fvec fvec_fms(fvec x, fvec y, fvec z) {
    return _mm512_fmsub_pd(x, y, z);
}

static inline fvec fvec_fnma(fvec x, fvec y, fvec z) {
    return _mm512_fnmadd_pd(x, y, z);
}

NTT_INLINE void fvec_transpose(fvec x[VEC_LANES]) {
    enum { EVEN_QUARTERS = 0x88, ODD_QUARTERS = 0xdd };
    fvec pairs[VEC_LANES];
    fvec fours[VEC_LANES];
    NTT_UNROLL(i, 4) {
        pairs[i] = _mm512_unpacklo_pd(x[2 * i], x[2 * i + 1]);
        pairs[4 + i] = _mm512_unpackhi_pd(x[2 * i], x[2 * i + 1]);
    }
    NTT_UNROLL(i, 4) {
        fours[i] = _mm512_shuffle_f64x2(pairs[2 * i], pairs[2 * i + 1], EVEN_QUARTERS);
        fours[4 + i] = _mm512_shuffle_f64x2(pairs[2 * i], pairs[2 * i + 1], ODD_QUARTERS);
    }
    NTT_UNROLL(i, 4) {
        x[i] = _mm512_shuffle_f64x2(fours[2 * i], fours[2 * i + 1], EVEN_QUARTERS);
        x[4 + i] = _mm512_shuffle_f64x2(fours[2 * i], fours[2 * i + 1], ODD_QUARTERS);
    }
}

/* Lane l gets the word at bytes + offsets[l]. The gather instructions are slow on many CPUs. */
NTT_INLINE vec vec_gather(const uint8_t *bytes, const size_t offsets[VEC_LANES]) {
    uint64_t w[VEC_LANES];
    NTT_UNROLL(lane, VEC_LANES) {
        memcpy(&w[lane], bytes + offsets[lane], sizeof *w);
    }
    return (vec){w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7]};
}

#endif
