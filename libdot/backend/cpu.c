#include "backend/cpu.h"

#ifdef __x86_64__

#include <cpuid.h>
#include <stdbool.h>

/* Bits of XCR0: the registers that the operating system saves. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

static bool has(uint32_t bits, uint32_t wanted) {
    return (bits & wanted) == wanted;
}

static uint32_t saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

uint32_t dot_cpu_features(void) {
    uint32_t basic, extended, unused;
    if (!__get_cpuid_count(7, 0, &unused, &extended, &unused, &unused) || !has(extended, bit_BMI2))
        return 0;
    __cpuid(1, unused, unused, basic, unused);
    const uint32_t saved = has(basic, bit_OSXSAVE) ? saved_registers() : 0;

    const bool avx2 =
        has(saved, SAVES_YMM) && has(basic, bit_AVX | bit_FMA) && has(extended, bit_AVX2);
    const bool avx512 = avx2 && has(saved, SAVES_ZMM) &&
                        has(extended, bit_AVX512F | bit_AVX512DQ | bit_AVX512VL | bit_AVX512BW);
    const bool ifma = avx512 && has(extended, bit_AVX512IFMA);
    return (has(extended, bit_ADX) ? DOT_CPU_ADX : 0) | (avx2 ? DOT_CPU_AVX2 : 0) |
           (avx512 ? DOT_CPU_AVX512 : 0) | (ifma ? DOT_CPU_IFMA : 0);
}

#else

/* NEON is part of aarch64, and no other back end needs anything. */
uint32_t dot_cpu_features(void) {
    return 0;
}

#endif
