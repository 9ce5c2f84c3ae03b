/* The vocabulary of avx2/limbs.h, in AVX-512. */
#ifndef DOT_AVX512_LIMBS_H
#define DOT_AVX512_LIMBS_H

#include "backend/avx512/vec.h"

#include <stdbool.h>
#include <stddef.h>

typedef int64_t vec_signed __attribute__((vector_size(sizeof(vec))));
typedef uint16_t vec_words __attribute__((vector_size(sizeof(vec))));

static inline vec vec_shift_in(vec x, vec below, size_t lanes) {
    const __m512i high = (__m512i)x, low = (__m512i)below;
    if (lanes == 4)
        return (vec)_mm512_alignr_epi64(high, low, 4);
    return (vec)(lanes == 2 ? _mm512_alignr_epi64(high, low, 6)
                            : _mm512_alignr_epi64(high, low, 7));
}

static inline vec vec_shift_signed(vec x, uint32_t bits) {
    return (vec)((vec_signed)x >> bits);
}

/* Sums use the next three in place of the means of 16-bit parts. */
#define VEC_TERNARY_LOGIC 1

/* Each lane's top bit is the carry out of x + y, which is `sum`: the majority of x, y and ~sum. */
static inline vec vec_carries(vec x, vec y, vec sum) {
    return (vec)_mm512_ternarylogic_epi64((__m512i)x, (__m512i)y, (__m512i)sum, 0xd4);
}

static inline vec vec_min(vec x, vec y) {
    return (vec)_mm512_min_epu64((__m512i)x, (__m512i)y);
}

static inline vec vec_max(vec x, vec y) {
    return (vec)_mm512_max_epu64((__m512i)x, (__m512i)y);
}

static inline uint64_t vec_below(vec x, vec y) {
    return _mm512_cmplt_epu64_mask((__m512i)x, (__m512i)y);
}

static inline uint64_t vec_equal(vec x, vec y) {
    return _mm512_cmpeq_epi64_mask((__m512i)x, (__m512i)y);
}

static inline bool vec_any_common(vec x, vec y) {
    return _mm512_test_epi64_mask((__m512i)x, (__m512i)y) != 0;
}

static inline vec vec_increment(vec x, uint64_t bits) {
    return (vec)_mm512_mask_add_epi64((__m512i)x, (__mmask8)bits, (__m512i)x, _mm512_set1_epi64(1));
}

/* Counts are multiples of 4. */
static inline vec vec_load_bytes(const uint8_t *from, size_t count) {
    if (count == sizeof(vec))
        return (vec)_mm512_loadu_si512(from);
    return (vec)_mm512_maskz_loadu_epi32((__mmask16)((UINT32_C(1) << count / 4) - 1), from);
}

static inline void vec_store_bytes(uint8_t *to, vec x, size_t count) {
    if (count == sizeof(vec))
        _mm512_storeu_si512(to, (__m512i)x);
    else
        _mm512_mask_storeu_epi32(to, (__mmask16)((UINT32_C(1) << count / 4) - 1), (__m512i)x);
}

/* 16-bit word i is word order[i] of x if bit i of `kept` is set, and otherwise zero. */
static inline vec vec_pick_words(vec x, uint32_t kept, vec_words order) {
    return (vec)_mm512_maskz_permutexvar_epi16(kept, (__m512i)order, (__m512i)x);
}

static inline vec vec_spread48(vec bytes) {
    const vec_words order = {0,  1,  2,  0, 3,  4,  5,  0, 6,  7,  8,  0, 9,  10, 11, 0,
                             12, 13, 14, 0, 15, 16, 17, 0, 18, 19, 20, 0, 21, 22, 23, 0};
    return vec_pick_words(bytes, 0x77777777, order);
}

static inline vec vec_pack48(vec digits) {
    const vec_words order = {0,  1,  2,  4,  5,  6,  8,  9,  10, 12, 13, 14,
                             16, 17, 18, 20, 21, 22, 24, 25, 26, 28, 29, 30};
    return vec_pick_words(digits, UINT32_MAX, order);
}

#include "limbs/plain_pairs.h"

#endif
