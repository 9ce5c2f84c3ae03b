/* Digits in doubles need rounding to nearest, whatever mode the caller left set. */
#ifndef DOT_ROUNDING_H
#define DOT_ROUNDING_H

#include <stdint.h>

#if defined(__x86_64__)

enum { DOT_DEFAULT_ROUNDING = 0x1F80 }; /* to nearest, with every exception masked */

/* Sets the floating-point control register, and returns what it held. */
static inline uint64_t dot_swap_rounding(uint64_t wanted) {
    const uint32_t flags = 0x3F, held = __builtin_ia32_stmxcsr();
    if ((held & ~flags) != (wanted & ~flags))
        __builtin_ia32_ldmxcsr((uint32_t)wanted);
    return held;
}

#elif defined(__aarch64__)

enum { DOT_DEFAULT_ROUNDING = 0 };

static inline uint64_t dot_swap_rounding(uint64_t wanted) {
    uint64_t held = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(held));
    if (held != wanted)
        __asm__ volatile("msr fpcr, %0" : : "r"(wanted) : "memory");
    return held;
}

#else /* only the scalar back end, which has integer digits */

enum { DOT_DEFAULT_ROUNDING = 0 };

static inline uint64_t dot_swap_rounding(uint64_t wanted) {
    return wanted;
}

#endif
#endif
