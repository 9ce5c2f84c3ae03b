/* What this processor and its operating system let a program use. */
#ifndef DOT_CPU_H
#define DOT_CPU_H

#include <stdint.h>

enum {
    DOT_CPU_ADX = 1 << 0,    /* with BMI2 */
    DOT_CPU_AVX2 = 1 << 1,   /* with FMA and BMI2 */
    DOT_CPU_AVX512 = 1 << 2, /* F, DQ, VL and BW, with all that DOT_CPU_AVX2 stands for */
    DOT_CPU_IFMA = 1 << 3    /* with all that DOT_CPU_AVX512 stands for */
};

uint32_t dot_cpu_features(void);

#endif
