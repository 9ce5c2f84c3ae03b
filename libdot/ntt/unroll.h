/* The kernels count on inlining and unrolling to keep short arrays in registers. */
#ifndef DOT_NTT_UNROLL_H
#define DOT_NTT_UNROLL_H

#include "ntt/kernels.h"

#include <assert.h>

/* Emulated or sanitized operations are long code each, which unrolled takes minutes to build. */
#if defined DOT_EMULATED || defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
#define NTT_INLINE static inline
#define NTT_UNROLLED
#else
#define NTT_INLINE static inline __attribute__((always_inline))
#ifdef __clang__
/* A loop that stays rolled in an instrumented build is no fault. */
#pragma clang diagnostic ignored "-Wpass-failed"
#define NTT_UNROLLED _Pragma("clang loop unroll(full)")
#else
#define NTT_UNROLLED _Pragma("GCC unroll 16")
#endif
#endif

/* Keeps the compiler from holding earlier loads, when it would only spill them. */
#define NTT_RELOAD() __asm__ volatile("" ::: "memory")

/* A loop of i over [0, count), where the count is a constant after inlining. */
#define NTT_UNROLL(i, count) NTT_UNROLLED for (size_t i = 0; (i) != (count); (i)++)

#endif
