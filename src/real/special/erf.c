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

/* Throughout the ball, e^(-x^2) is at most 2^-fall. */
static double fall_of(const ball *x) {
    const double least = exp2(fmin(bound_log2(ball_least(x)), 28));
    return least * least * M_LOG2E * (1 - 0x1p-40);
}

/* Both have a slope of 2 / sqrt(pi) e^(-x^2) in magnitude. */
static bool error_function(arith *ar, ball *r, mpfr_unary *f, const ball *x, uint64_t precision) {
    const double fall = fall_of(x);
    if (error_function_effort(f, fall, (double)precision) > MOST_EFFORT)
        return refuse_as_too_slow(ar, precision);
    if (!at_center(ar, r, f, x, precision))
        return false;
    ball_widen(r, bound_shift(x->radius, 1 - (int64_t)fall));
    return true;
}

/* erf |x| = 1 - erfc |x|, where the complement needs only `tail_bits`. */
static bool erf_by_complement(arith *ar, ball *r, const ball *x, uint64_t tail_bits,
                              uint64_t precision) {
    const bool negative = x->mid.negative;
    ball magnitude = *x, tail = {0};
    if (negative)
        ball_negate(&magnitude);
    const bool ok = error_function(ar, &tail, mpfr_erfc, &magnitude, tail_bits) &&
                    ball_set_word(ar, r, 1) && ball_sub(ar, r, r, &tail, precision);
    if (ok && negative)
        ball_negate(r);
    ball_free(&tail);
    return ok;
}

bool enclose_erf(arith *ar, ball *r, const ball *x, uint64_t precision) {
    const double fall = fall_of(x), tail_bits = (double)precision - fall + LIMB_BITS;
    const bool has_asymptotic_tail = tail_bits > 0 && tail_bits + LIMB_BITS < fall;
    if (has_asymptotic_tail)
        return erf_by_complement(ar, r, x, (uint64_t)tail_bits + LIMB_BITS, precision);
    return error_function(ar, r, mpfr_erf, x, precision);
}

bool enclose_erfc(arith *ar, ball *r, const ball *x, uint64_t precision) {
    return error_function(ar, r, mpfr_erfc, x, precision);
}
