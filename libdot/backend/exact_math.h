/* The floating-point kernels are exact only if each operation is done as written, and rounded to a
 * double. Makefile.am overrules the flags that would break that; this stops the build where it
 * could not. */
#ifndef DOT_EXACT_MATH_H
#define DOT_EXACT_MATH_H

#include <stdint.h>

#if defined __FAST_MATH__ || defined __ASSOCIATIVE_MATH__ || defined __RECIPROCAL_MATH__ || \
    __FINITE_MATH_ONLY__
#error "libdot needs exact floating point: build without -ffast-math and its parts"
#endif

/* 2 stands for registers wider than a double, and -1 for a mixture. */
#if __FLT_EVAL_METHOD__ == 2 || __FLT_EVAL_METHOD__ < 0
#error "libdot needs exact floating point: build without -mfpmath=387"
#endif

_Static_assert(sizeof 1.0 == sizeof(double),
               "libdot needs exact floating point: build without -fsingle-precision-constant");

/* Never defined, so a call stops the build even where the attribute is unknown. */
#if __has_attribute(error)
__attribute__((error("libdot needs exact floating point: build without reassociation")))
#endif
void dot_needs_exact_floating_point(void);

/* No macro tells that clang may reassociate, so we see whether it folds (x + c) - c into x. */
__attribute__((used)) static void dot_refuse_reassociation(double x) {
    const union {
        double value;
        uint64_t bits;
    } before = {x}, after = {(x + 0x1p52) - 0x1p52};
    const uint64_t change = before.bits ^ after.bits;
    if (__builtin_constant_p(change))
        dot_needs_exact_floating_point();
}

#endif
