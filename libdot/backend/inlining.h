/* The kernels count on inlining and unrolling to keep short arrays in registers. */
#ifndef DOT_INLINING_H
#define DOT_INLINING_H

#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
#define DOT_SANITIZED
#elif defined __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define DOT_SANITIZED
#endif
#endif

/* For the parts of a kernel, which must melt into it for their arguments to become constants. */
#if defined __OPTIMIZE__ && !defined DOT_SANITIZED
#define KERNEL_PART static inline __attribute__((always_inline))
#else
#define KERNEL_PART static inline
#endif

/* Before a loop whose count is a constant after inlining, and at most 16. Sanitized operations are
 * long code each, which unrolled takes minutes to build. */
#if defined DOT_SANITIZED
#define UNROLLED
#elif defined __clang__
#pragma clang diagnostic ignored "-Wpass-failed" /* instrumentation can keep a loop rolled */
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

#endif
