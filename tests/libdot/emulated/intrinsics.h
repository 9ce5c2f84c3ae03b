/* AVX-512 and IFMA on a CPU with only AVX2 and FMA: SIMDe, and the instructions that it lacks. */
#ifndef TESTS_LIBDOT_EMULATED_INTRINSICS_H
#define TESTS_LIBDOT_EMULATED_INTRINSICS_H

/* The names below are reserved, but they are the ones to be replaced. */
#pragma GCC system_header

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#include <stdint.h>
#include <string.h>

typedef uint64_t shim_u64x8 __attribute__((vector_size(64)));

/* Both factors lose their top 12 bits. */
static inline uint64_t shim_half_product(uint64_t x, uint64_t y, uint32_t shift) {
    const uint64_t low52 = (UINT64_C(1) << 52) - 1;
    return (uint64_t)((unsigned __int128)(x & low52) * (y & low52) >> shift) & low52;
}

/* The lane-by-lane functions stay out of line, or unrolled kernels would take minutes to build. */
#define SHIM_FUNCTION static __attribute__((noinline, unused))

SHIM_FUNCTION __m256i shim_madd52x4(__m256i sum, __m256i x, __m256i y, uint32_t shift) {
    for (size_t i = 0; i < 4; i++)
        sum[i] += (int64_t)shim_half_product((uint64_t)x[i], (uint64_t)y[i], shift);
    return sum;
}

SHIM_FUNCTION __m512i shim_madd52x8(__m512i sum, __m512i x, __m512i y, uint32_t shift) {
    for (size_t i = 0; i < 8; i++)
        sum[i] += (int64_t)shim_half_product((uint64_t)x[i], (uint64_t)y[i], shift);
    return sum;
}

SHIM_FUNCTION __m512i shim_alignr(__m512i high, __m512i low, size_t lanes) {
    __m512i r;
    for (size_t i = 0; i < 8; i++)
        r[i] = i + lanes < 8 ? low[i + lanes] : high[i + lanes - 8];
    return r;
}

SHIM_FUNCTION __m512i shim_shuffle128(__m512i low, __m512i high, uint32_t choice) {
    __m512i r;
    for (size_t i = 0; i < 8; i++)
        r[i] = (i < 4 ? low : high)[2 * (choice >> (i & 6) & 3) + i % 2];
    return r;
}

/* Masked-off parts are not touched in memory. */
SHIM_FUNCTION void shim_mask_copy(void *to, const void *from, uint32_t mask, size_t each) {
    for (size_t at = 0; mask != 0; mask >>= 1, at += each)
        if (mask & 1)
            memcpy((char *)to + at, (const char *)from + at, each);
}

SHIM_FUNCTION __m512i shim_maskz_load(uint32_t mask, const void *from, size_t each) {
    __m512i r = {0};
    shim_mask_copy(&r, from, mask, each);
    return r;
}

SHIM_FUNCTION void shim_mask_store(void *to, uint32_t mask, __m512i x, size_t each) {
    shim_mask_copy(to, &x, mask, each);
}

#define SHIM_MASK(comparison) _mm512_movepi64_mask((__m512i)(comparison))

#define _mm256_madd52lo_epu64(sum, x, y) shim_madd52x4(sum, x, y, 0)
#define _mm256_madd52hi_epu64(sum, x, y) shim_madd52x4(sum, x, y, 52)
#define _mm512_madd52lo_epu64(sum, x, y) shim_madd52x8(sum, x, y, 0)
#define _mm512_madd52hi_epu64(sum, x, y) shim_madd52x8(sum, x, y, 52)
#define _mm512_maskz_loadu_epi32(mask, from) shim_maskz_load(mask, from, 4)
#define _mm512_mask_storeu_epi32(to, mask, x) shim_mask_store(to, mask, x, 4)

/* <immintrin.h> makes macros of these in some builds. */
#undef _mm512_alignr_epi64
#undef _mm512_shuffle_f64x2
#undef _mm512_cmplt_epu64_mask
#define _mm512_alignr_epi64 shim_alignr
#define _mm512_shuffle_f64x2(x, y, choice) \
    ((__m512d)shim_shuffle128((__m512i)(x), (__m512i)(y), choice))
#define _mm512_cmplt_epu64_mask(x, y) SHIM_MASK((shim_u64x8)(x) < (shim_u64x8)(y))

#endif
