/* Rounding to nearest, with no traps, on x86. */
#ifndef DOT_NTT_MXCSR_H
#define DOT_NTT_MXCSR_H

#include <stdint.h>

enum { MXCSR_FLAGS = 0x3f, MXCSR_DEFAULT = 0x1f80 };

static uint64_t rounding_enter(void) {
    const uint32_t before = __builtin_ia32_stmxcsr();
    if ((before | MXCSR_FLAGS) != (MXCSR_DEFAULT | MXCSR_FLAGS))
        __builtin_ia32_ldmxcsr(MXCSR_DEFAULT);
    return before;
}

static void rounding_leave(uint64_t before) {
    if ((before | MXCSR_FLAGS) != (MXCSR_DEFAULT | MXCSR_FLAGS))
        __builtin_ia32_ldmxcsr((uint32_t)before);
}

#endif
