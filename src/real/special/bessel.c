/* Bessel's J of an integer order, by MPFR. */
#include "real/special/special.h"

enum {
    MOST_ORDER = 100000, /* MPFR's time grows with the square of the order */
    LEAST_CLIMBED_ORDER = 32,
    QUICK_ORDER = 1000,
    QUICK_BESSEL_PRECISION = 3400
};

static int bessel_directly(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t rounding) {
    return mpfr_jn(r, mpfr_get_si(n, rounding), x, rounding);
}

/* For |x| >= n + 1, by J(k + 1) = 2k J(k) / x - J(k - 1). MPFR can take hours over a high order
 * when x is higher still. Each step errs by under 2^(3 - precision). By the Wronskian and
 * J^2 + Y^2 < 2 / (pi sqrt(x^2 - k^2)) (Watson, 13.74), later steps magnify that less than n times.
 * So the caller adds n^2 2^(4 - precision) to the radius. */
static int bessel_by_climbing(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t rounding) {
    const uint64_t order = mpfr_get_ui(n, rounding);
    mpfr_t before, step, term;
    mpfr_inits2(mpfr_get_prec(r), before, step, term, NULL);
    mpfr_j0(before, x, rounding);
    mpfr_j1(r, x, rounding);
    mpfr_ui_div(step, 2, x, rounding);
    for (uint64_t k = 1; k < order; k++) {
        mpfr_mul_ui(term, step, k, rounding);
        mpfr_fms(before, term, r, before, rounding);
        mpfr_swap(before, r);
    }
    mpfr_clears(before, step, term, NULL);
    return 1;
}

/* |J(n, x)| <= |x / 2|^n / n! <= |e x / 2n|^n, and log2(e / 2) is under 0.45. It holds for any
 * higher order too, and is at most 1. */
static bound bessel_ceiling(double log2_n, const ball *x) {
    if (log2_n < 0) /* the order 0 */
        return bound_of(1, 0);
    const double n = exp2(fmin(log2_n, 500));
    const double bits = n * (bound_log2(ball_greatest(x)) - log2_n + 0.45) * (1 - 0x1p-40);
    return bound_of(1, (int64_t)fmax(fmin(bits + 1, 0), -(double)BALL_MOST_EXPONENT));
}

/* J(-n) is (-1)^n J(n), and MPFR has no quick way for a negative order at a large x. The slope is
 * half the difference of the two neighbouring orders, so the lower one's ceiling bounds it. */
bool enclose_bessel(arith *ar, ball *r, const ball *n, const ball *x, uint64_t precision) {
    const ball order = ball_magnitude(n);
    const double count = ball_to_double(&order);
    const bound ceiling = bessel_ceiling(isinf(count) ? (double)(ball_top(n) - 1) : log2(count), x);
    const bool is_negligible = bound_is_under(ceiling, -(int64_t)precision);
    if (count > 0 && (ball_is_zero(x) || (is_negligible && count > QUICK_ORDER)))
        return ball_set_error(r, ball_is_zero(x) ? (bound){0} : ceiling);
    if (!bound_is_under(x->radius, 0))
        return ball_set_error(r, ceiling);
    if (count > MOST_ORDER)
        return fault_raise(&ar->fault, "n must be within the limit of %d", MOST_ORDER);
    const bool climbs = count >= LEAST_CLIMBED_ORDER && fabs(ball_to_double(x)) > count + 1.001;
    const uint64_t lost = climbs ? 2 * bit_length((uint64_t)count) + 4 : 0;
    const mpfr_job job = {.of_two = climbs ? bessel_by_climbing : bessel_directly,
                          .x = x,
                          .y = &order,
                          .precision = precision + lost,
                          .may_be_slow = count > QUICK_ORDER || precision > QUICK_BESSEL_PRECISION};
    if (!real_fits(ar, positive_part(ball_top(x))) || !enclose_by_mpfr(ar, r, &job))
        return false;
    const bound drift = bound_mul(x->radius, bessel_ceiling(log2(fabs(count - 1)), x));
    ball_widen(r, bound_add(drift, climbs ? bound_of(1, -(int64_t)precision) : (bound){0}));
    if (n->mid.negative && fmod(count, 2) == 1)
        ball_negate(r);
    return true;
}
