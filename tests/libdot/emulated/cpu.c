/* Stands in for libdot/backend/cpu.c: the emulated back ends need only AVX2 and FMA. */
#include "backend/cpu.h"

uint32_t dot_cpu_features(void) {
    const uint32_t emulated = DOT_CPU_AVX2 | DOT_CPU_AVX512 | DOT_CPU_IFMA;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                   __builtin_cpu_supports("bmi2")
               ? emulated
               : 0;
}
