/* The kernels count on inlining and unrolling to keep short arrays in registers. */
#ifndef DOT_INLINING_H
#define DOT_INLINING_H

/* For the parts of a kernel, which must melt into it for their arguments to become constants. */
#define KERNEL_PART static inline __attribute__((always_inline))

/* Before a loop whose count is a constant after inlining, and at most 16. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed" /* a sanitizer can keep a loop from unrolling */
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

#endif
