/* The transform's use of backend/inlining.h. */
#ifndef DOT_NTT_UNROLL_H
#define DOT_NTT_UNROLL_H

#include "backend/inlining.h"
#include "ntt/kernels.h"

#include <assert.h>

/* Its kernels are so long that emulated operations, too, would take minutes to build. */
#if defined DOT_EMULATED || defined DOT_SANITIZED
#define NTT_INLINE static inline
#define NTT_UNROLLED
#else
#define NTT_INLINE KERNEL_PART
#define NTT_UNROLLED UNROLLED
#endif

/* Keeps the compiler from holding earlier loads, when it would only spill them. */
#define NTT_RELOAD() __asm__ volatile("" ::: "memory")

/* A loop of i over [0, count), where the count is a constant after inlining. */
#define NTT_UNROLL(i, count) NTT_UNROLLED for (size_t i = 0; (i) != (count); (i)++)

#endif
