/* The error function and its complement, by MPFR. */
#include "real/special/special.h"

/* About an hour's work, on an AMD Zen 3. */
#define MOST_EFFORT 2e12

/* About the terms of the series that MPFR sums, times their bits. Taylor's has terms near
 * (e x^2 / n)^n, and needs `fall` more bits for what cancels. If that is above the precision, erf
 * is 1, and erfc has an asymptotic series. */
static double error_function_effort(mpfr_unary *f, double fall, double bits) {
    enum { QUICK_BITS = 100000 };
    if (bits < QUICK_BITS)
        return 0;
    if (fall > bits + LIMB_BITS)
        return f == mpfr_erf ? 0 : bits * bits / log2(fall);
    const double peak = fall * M_LN2 * M_E;
    double terms = peak + 1;
    while (peak > 0 && terms * log2(terms / peak) < bits)
        terms *= 1.1;
    return terms * (bits + fall);
}

/* Both have a slope of 2 / sqrt(pi) e^(-x^2) in magnitude, and e^(-x^2) is at most 2^-fall. */
static bool error_function(arith *ar, ball *r, mpfr_unary *f, const ball *x, uint64_t precision) {
    const double least = exp2(fmin(bound_log2(ball_least(x)), 28));
    const double fall = least * least * M_LOG2E * (1 - 0x1p-40);
    if (error_function_effort(f, fall, (double)precision) > MOST_EFFORT)
        return refuse_as_too_slow(ar, precision);
    if (!at_center(ar, r, f, x, precision))
        return false;
    ball_widen(r, bound_shift(x->radius, 1 - (int64_t)fall));
    return true;
}

bool enclose_erf(arith *ar, ball *r, const ball *x, uint64_t precision) {
    return error_function(ar, r, mpfr_erf, x, precision);
}

bool enclose_erfc(arith *ar, ball *r, const ball *x, uint64_t precision) {
    return error_function(ar, r, mpfr_erfc, x, precision);
}
