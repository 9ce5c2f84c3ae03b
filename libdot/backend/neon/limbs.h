/* The vocabulary of avx2/limbs.h, in NEON. */
#ifndef DOT_NEON_LIMBS_H
#define DOT_NEON_LIMBS_H

#include "backend/neon/vec.h"

#include <stdbool.h>
#include <string.h>

typedef int64_t vec_signed __attribute__((vector_size(sizeof(vec))));

static inline vec vec_shift_in(vec x, vec below, size_t lanes) {
    (void)lanes;
    return (vec)vextq_u64((uint64x2_t)below, (uint64x2_t)x, 1);
}

static inline vec vec_shift_signed(vec x, uint32_t bits) {
    return (vec)((vec_signed)x >> bits);
}

static inline vec vec_mean16(vec x, vec y) {
    return (vec)vrhaddq_u16((uint16x8_t)x, (uint16x8_t)y);
}

static inline vec vec_min16(vec x, vec y) {
    return (vec)vminq_s16((int16x8_t)x, (int16x8_t)y);
}

static inline bool vec_any_common(vec x, vec y) {
    return vmaxvq_u32((uint32x4_t)(x & y)) != 0;
}

static inline uint64_t vec_below(vec x, vec y) {
    return vaddvq_u64((uint64x2_t)((vec)(x < y) & (vec){1, 2}));
}

static inline uint64_t vec_equal(vec x, vec y) {
    return vaddvq_u64((uint64x2_t)((vec)(x == y) & (vec){1, 2}));
}

static inline vec vec_increment(vec x, uint64_t bits) {
    return x - (vec)vtstq_u64(vdupq_n_u64(bits), (uint64x2_t){1, 2});
}

static inline vec vec_load_bytes(const uint8_t *from, size_t count) {
    vec x = {0};
    memcpy(&x, from, count);
    return x;
}

static inline void vec_store_bytes(uint8_t *to, vec x, size_t count) {
    memcpy(to, &x, count);
}

/* An index past the end gives zero. */
static inline vec vec_spread48(vec bytes) {
    const uint8x16_t order = {0, 1, 2, 3, 4, 5, 16, 16, 6, 7, 8, 9, 10, 11, 16, 16};
    return (vec)vqtbl1q_u8((uint8x16_t)bytes, order);
}

static inline vec vec_pack48(vec digits) {
    const uint8x16_t order = {0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13};
    return (vec)vqtbl1q_u8((uint8x16_t)digits, order);
}

#include "limbs/plain_pairs.h"

static inline vec_pair pair_min16(vec_pair x, vec_pair y) {
    return pair_of(vec_min16(x.half[0], y.half[0]), vec_min16(x.half[1], y.half[1]));
}

static inline bool pair_any_least(vec_pair x) {
    const vec tops = vec_min16(x.half[0], x.half[1]) >> 48;
    return vec_equal(tops, vec_broadcast(0x8000)) != 0;
}

#endif
