/* Hints for the layout of hot code. */
#ifndef BASE_LIKELY_H
#define BASE_LIKELY_H

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Keeps a function out of line, so that its callers' usual path stays short. */
#define RARE __attribute__((noinline))

/* Copies a function into each caller, even where the compiler would not. A build that is not for
 * speed is spared the time that this takes. */
#if defined __OPTIMIZE__ && defined NDEBUG
#define IN_LINE static inline __attribute__((always_inline))
#else
#define IN_LINE static inline
#endif

#endif
