/* What the DoT kernels ask of a vector unit beyond vec.h, in AVX2. The other back ends define the
 * same names with the same meanings. */
#ifndef DOT_AVX2_LIMBS_H
#define DOT_AVX2_LIMBS_H

#include "backend/avx2/vec.h"

#include <stdbool.h>
#include <stddef.h>

typedef int64_t vec_signed __attribute__((vector_size(sizeof(vec))));

/* x moved up by `lanes`, a power of two below VEC_LANES, with the top of `below` entering. */
static inline vec vec_shift_in(vec x, vec below, size_t lanes) {
    const __m256d middle = _mm256_permute2f128_pd((__m256d)below, (__m256d)x, 0x21);
    return (vec)(lanes == 2 ? middle : _mm256_shuffle_pd(middle, (__m256d)x, 5));
}

/* Each lane shifted right as a signed number. */
static inline vec vec_shift_signed(vec x, uint32_t bits) {
    const uint64_t offset = UINT64_C(1) << 63;
    return ((x + offset) >> bits) - (offset >> bits);
}

/* (x + y + 1) / 2 on unsigned 16-bit parts. */
static inline vec vec_mean16(vec x, vec y) {
    return (vec)_mm256_avg_epu16((__m256i)x, (__m256i)y);
}

static inline uint64_t top_bits(vec x) {
    return (uint32_t)_mm256_movemask_pd((__m256d)x);
}

/* Whether x & y has any bit set. */
static inline bool vec_any_common(vec x, vec y) {
    return !_mm256_testz_si256((__m256i)x, (__m256i)y);
}

/* Bit i tells whether x < y, or x == y, in lane i. */
static inline uint64_t vec_below(vec x, vec y) {
    const uint64_t sign = UINT64_C(1) << 63;
    return top_bits((vec)((vec_signed)(x ^ sign) < (vec_signed)(y ^ sign)));
}

static inline uint64_t vec_equal(vec x, vec y) {
    return top_bits((vec)(x == y));
}

/* Adds bit i to lane i. */
static inline vec vec_increment(vec x, uint64_t bits) {
    static const vec spread[16] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0},
                                   {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
                                   {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
                                   {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1}};
    return x + spread[bits % 16];
}

/* The first `count` bytes of a vector, the rest loading as zero. A count is what remains of whole
 * limbs after whole vectors of digits: here 8, 16, 24 or 32. */
static inline vec vec_load_bytes(const uint8_t *from, size_t count) {
    if (count == sizeof(vec))
        return (vec)_mm256_loadu_si256((const void *)from);
    const uint64_t *limbs = (const void *)from;
    return (vec){limbs[0], count > 8 ? limbs[1] : 0, count > 16 ? limbs[2] : 0, 0};
}

static inline void vec_store_bytes(uint8_t *to, vec x, size_t count) {
    uint64_t *limbs = (void *)to;
    if (count == sizeof(vec)) {
        vec_store(limbs, x);
        return;
    }
    limbs[0] = x[0];
    if (count > 8)
        limbs[1] = x[1];
    if (count > 16)
        limbs[2] = x[2];
}

/* Gives each lane the next 6 bytes, and the reverse, which leaves the last bytes unspecified. */
static inline vec vec_spread48(vec bytes) {
    const __m256i halves =
        _mm256_permutevar8x32_epi32((__m256i)bytes, _mm256_setr_epi32(0, 1, 2, 2, 3, 4, 5, 5));
    const __m128i order = _mm_setr_epi8(0, 1, 2, 3, 4, 5, -1, -1, 6, 7, 8, 9, 10, 11, -1, -1);
    return (vec)_mm256_shuffle_epi8(halves, _mm256_set_m128i(order, order));
}

static inline vec vec_pack48(vec digits) {
    const __m128i order = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, -1, -1, -1, -1);
    const __m256i halves = _mm256_shuffle_epi8((__m256i)digits, _mm256_set_m128i(order, order));
    return (vec)_mm256_permutevar8x32_epi32(halves, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 7, 7));
}

/* The top 16 bits, at least, of each lane of two vectors. Packed into one, they share the costly
 * move between its halves. */
typedef __m256i vec_pair;

#define PICK_FLOATS(x, y, choice) ((__m256i)_mm256_shuffle_ps((__m256)(x), (__m256)(y), choice))

static inline vec_pair pair_of(vec first, vec second) {
    return PICK_FLOATS(first, second, _MM_SHUFFLE(3, 1, 3, 1));
}

/* The second of x with the first of y. */
static inline vec_pair pair_across(vec_pair x, vec_pair y) {
    return PICK_FLOATS(x, y, _MM_SHUFFLE(1, 0, 3, 2));
}

/* The signed minimum of 16-bit parts. */
static inline vec_pair pair_min16(vec_pair x, vec_pair y) {
    return _mm256_min_epi16(x, y);
}

/* Whether the top 16 bits of any lane are 0x8000. */
static inline bool pair_any_least(vec_pair x) {
    return _mm256_movemask_ps((__m256)_mm256_cmpeq_epi16(x, _mm256_set1_epi16(INT16_MIN))) != 0;
}

/* For the first or second vector: all ones in each lane where the lane below has its top bit set.
 */
static inline vec pair_signs_in(vec_pair x, vec_pair below, size_t half) {
    const __m256i zero = _mm256_setzero_si256(), signs = _mm256_cmpgt_epi32(zero, x);
    const __m256i middle = _mm256_permute2x128_si256(_mm256_cmpgt_epi32(zero, below), signs, 0x21);
    return (vec)(half == 0 ? PICK_FLOATS(middle, signs, _MM_SHUFFLE(0, 0, 1, 1))
                           : PICK_FLOATS(middle, signs, _MM_SHUFFLE(2, 2, 3, 3)));
}

#endif
