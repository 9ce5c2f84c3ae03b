/* Gamma, zeta, the error function and Bessel's J. MPFR computes each at the midpoint; here are the
 * bounds on their slopes, and the limits past which MPFR would take hours. */
#include "real/by_mpfr.h"
#include "real/internal.h"
#include "theory/product.h"

#include <inttypes.h>

/* Below this precision every call is over in a moment. */
enum { QUICK_PRECISION = 1000 };

/* MPFR's time grows with about the cube of the precision, and is near an hour at these. */
enum { MOST_GAMMA_DIGITS = 40000, MOST_ZETA_DIGITS = 10000 };
#define MOST_ERF_EFFORT 2e12

static bool within_digits(arith *ar, double bits, uint32_t most) {
    enum { GUARD_DIGITS = 100 };
    return bits / LOG2_OF_TEN <= most + GUARD_DIGITS ||
           fault_raise(
               &ar->fault,
               "the result needs %.0f digits, which would take hours: the limit is %" PRIu32,
               bits / LOG2_OF_TEN, most);
}

static bool at_center(arith *ar, ball *r, mpfr_unary *f, const ball *x, uint64_t precision) {
    const bool is_long = precision + big_bits(&x->mid) > QUICK_PRECISION;
    return enclose_by_mpfr(
        ar, r, &(mpfr_job){.of_one = f, .x = x, .precision = precision, .may_be_slow = is_long});
}

static bool is_integer(const ball *x) {
    return ball_is_exact(x) &&
           (x->mid.size == 0 || x->exponent + (int64_t)mpn_scan1(x->mid.limbs, 0) >= 0);
}

/* r's logarithm may be off by `drift`, so r by twice that share of itself, if it is small. */
static bool widen_by_share(ball *r, bound drift) {
    if (!bound_is_under(drift, -1))
        return ball_set_unknown(r);
    ball_widen(r, bound_mul(bound_shift(drift, 1), ball_greatest(r)));
    return true;
}

/* ---- Gamma ---- */

/* The least distance from x to 0 or a negative integer. */
static bool distance_to_pole(arith *ar, bound *distance, const ball *x) {
    *distance = ball_least(x);
    if (!x->mid.negative || ball_top(x) < 0)
        return true;
    *distance = (bound){0};
    if (x->exponent >= 0)
        return true;
    ball *const t = borrow_balls(ar, 2);
    big *const nearest = &t[1].mid;
    bool ok = ball_to_fixed(ar, nearest, x, 1) && big_sub_limb(ar, nearest, nearest, 1) &&
              big_shift_right(ar, nearest, nearest, 1);
    const ball pole = ball_view(nearest, 0);
    ok = ok && ball_sub(ar, t, x, &pole, LIMB_BITS);
    *distance = ball_least(t);
    return return_balls(ar, t, ok);
}

/* How far the radius can move log |gamma|. At a distance d from the poles, the reflection formula
 * puts its slope under 1 / d + 1 + log(1 + |x|). */
static bool gamma_drift(arith *ar, bound *drift, const ball *x) {
    bound distance;
    if (!distance_to_pole(ar, &distance, x))
        return false;
    const bound gentle = bound_of(2 + (double)positive_part(ball_greatest(x).exponent), 0);
    *drift = bound_add(bound_div(x->radius, distance), bound_mul(x->radius, gentle));
    return true;
}

/* Sets *done, and r if so, for an integer whose factorial is not far longer than the precision. */
static bool gamma_of_integer(arith *ar, ball *r, bool *done, const ball *x, uint64_t precision) {
    const double n = ball_to_double(x);
    *done = is_integer(x) && n >= 1 && n * log2(n) <= 16 * (double)precision;
    if (!*done)
        return true;
    const dot_limb last = (dot_limb)n - 1;
    const big top = big_view(&last, 1, false);
    return ball_set_zero(r) && product_falling(ar, &r->mid, &top, last) &&
           ball_finish(ar, r, precision);
}

bool enclose_gamma(arith *ar, ball *r, const ball *x, uint64_t precision) {
    bool done;
    bound drift;
    if (!gamma_of_integer(ar, r, &done, x, precision) || !gamma_drift(ar, &drift, x))
        return false;
    if (done || !bound_is_under(drift, -1))
        return done || ball_set_unknown(r);
    if (gamma_series_suits(x, precision))
        return gamma_by_series(ar, r, x, precision) && widen_by_share(r, drift);
    return within_digits(ar, (double)precision, MOST_GAMMA_DIGITS) &&
           at_center(ar, r, mpfr_gamma, x, precision) && widen_by_share(r, drift);
}

static int log_of_gamma(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding) {
    int sign;
    return mpfr_lgamma(r, &sign, x, rounding);
}

bool enclose_lgamma(arith *ar, ball *r, const ball *x, uint64_t precision) {
    ball *const factorial = borrow_balls(ar, 1);
    bool done;
    bool ok = gamma_of_integer(ar, factorial, &done, x, precision + 2);
    if (ok && !done && gamma_series_suits(x, precision)) {
        ok = enclose_gamma(ar, factorial, x, precision + 2);
        done = true;
    }
    const ball size = ball_magnitude(factorial);
    ok = ok && (!done || enclose_log(ar, r, &size, precision));
    bound drift;
    if (!return_balls(ar, factorial, ok) || !gamma_drift(ar, &drift, x))
        return false;
    if (done || bound_is_infinite(drift))
        return done || ball_set_unknown(r);
    if (!within_digits(ar, (double)precision, MOST_GAMMA_DIGITS) ||
        !at_center(ar, r, log_of_gamma, x, precision))
        return false;
    ball_widen(r, drift);
    return true;
}

/* ---- Zeta ---- */

/* From s = -2 up, zeta(s) - 1 / (s - 1) has a slope under 1. Below -1, with t = 1 - s, the
 * functional equation gives a slope under 2 zeta(2) gamma(t) (4 + log t) / (2 pi)^t, whose gamma is
 * at most sqrt(2 pi / t) (t / e)^t e^(1/12). */
static bound zeta_slope(const ball *s, const ball *beyond_pole) {
    const double t = 1 - ball_to_double(s);
    if (t < 2.5) {
        const bound distance = ball_least(beyond_pole);
        return bound_add(bound_of(1, 0),
                         bound_div(bound_div(bound_of(1.01, 0), distance), distance));
    }
    const double most = t + 1, bits = most * log2(most / (2 * M_PI * M_E));
    const double slack = 8 + log2(4 + log(most)) + most * 0x1p-40;
    return bits < 0x1p59 ? bound_of(1, (int64_t)(fmax(bits, 0) + slack)) : BOUND_INFINITE;
}

/* For s >= 2, zeta(s) - 1 is under 2^(2 - s). */
bool enclose_zeta(arith *ar, ball *r, const ball *x, uint64_t precision) {
    const double least = x->mid.negative ? 0 : exp2(fmin(bound_log2(ball_least(x)), 50)) * 0.999;
    if (least > (double)precision + 4) {
        const bool ok = ball_set_word(ar, r, 1);
        ball_widen(r, bound_of(1, 3 - (int64_t)least));
        return ok;
    }
    if (!bound_is_under(x->radius, -2))
        return ball_set_unknown(r);
    if (!ball_sub(ar, r, x, &ball_one, LIMB_BITS))
        return false;
    const bound drift = bound_mul(x->radius, zeta_slope(x, r));
    if (ball_sign(r) == 0)
        return ball_set_unknown(r);
    if (!within_digits(ar, (double)precision, MOST_ZETA_DIGITS) ||
        !at_center(ar, r, mpfr_zeta, x, precision))
        return false;
    ball_widen(r, drift);
    return true;
}

/* ---- The error function ---- */

/* About the terms of the series that MPFR sums, times their bits. Taylor's has terms near
 * (e x^2 / n)^n, and needs `fall` more bits for what cancels. If that is above the precision, erf
 * is 1, and erfc has an asymptotic series. */
static double error_function_effort(mpfr_unary *f, double fall, double bits) {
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
    if (precision > QUICK_PRECISION &&
        error_function_effort(f, fall, (double)precision) > MOST_ERF_EFFORT)
        return fault_raise(&ar->fault,
                           "the result needs %.0f digits, which would take hours for this x",
                           (double)precision / LOG2_OF_TEN);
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

/* ---- Bessel's J ---- */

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

/* |J(n, x)| <= |x / 2|^n / n! <= |e x / 2n|^n, and log2(e / 2) is under 0.45. */
static bound bessel_ceiling(const ball *n, const ball *x) {
    if (n->mid.size == 0)
        return bound_of(1, 0);
    const double order_bits = bound_log2(ball_least(n));
    const double bits =
        exp2(fmin(order_bits, 500)) * (bound_log2(ball_greatest(x)) - order_bits + 0.45);
    return bound_of(1, (int64_t)fmax(fmin(bits + 1, 0), -(double)BALL_MOST_EXPONENT));
}

/* J(-n) is (-1)^n J(n), and MPFR has no quick way for a negative order at a large x. The slope is
 * half the difference of the two neighbouring orders, so it is at most 1. */
bool enclose_bessel(arith *ar, ball *r, const ball *n, const ball *x, uint64_t precision) {
    const ball order = ball_magnitude(n);
    const double count = ball_to_double(&order);
    const bound ceiling = bessel_ceiling(n, x);
    const bool is_negligible = bound_is_under(ceiling, -(int64_t)precision);
    if (count > 0 && (ball_is_zero(x) || (is_negligible && count > QUICK_ORDER)))
        return ball_set_error(r, ball_is_zero(x) ? (bound){0} : ceiling);
    if (count > MOST_ORDER)
        return fault_raise(&ar->fault,
                           "n must be within the limit of %d for so large an x, but it is %.15g",
                           MOST_ORDER, ball_to_double(n));
    const bool climbs = count >= LEAST_CLIMBED_ORDER && fabs(ball_to_double(x)) > count + 1.001;
    const uint64_t lost = climbs ? 2 * bit_length((uint64_t)count) + 4 : 0;
    const mpfr_job job = {.of_two = climbs ? bessel_by_climbing : bessel_directly,
                          .x = x,
                          .y = &order,
                          .precision = precision + lost,
                          .may_be_slow = count > QUICK_ORDER || precision > QUICK_BESSEL_PRECISION};
    if (!enclose_by_mpfr(ar, r, &job))
        return false;
    ball_widen(r, bound_add(x->radius, climbs ? bound_of(1, -(int64_t)precision) : (bound){0}));
    if (n->mid.negative && fmod(count, 2) == 1)
        ball_negate(r);
    return true;
}
