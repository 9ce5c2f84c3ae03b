/* Gamma and its logarithm: by a factorial, by a series, or by MPFR. */
#include "real/special/special.h"
#include "theory/product.h"

/* MPFR's time grows with about the cube of the precision, and is near an hour at this. */
static bool is_quick_enough(arith *ar, uint64_t precision) {
    enum { MOST_BITS = 134000 };
    return precision <= MOST_BITS || refuse_as_too_slow(ar, precision);
}

/* r's logarithm may be off by `drift`, so r by twice that share of itself, if it is small. */
static bool widen_by_share(ball *r, bound drift) {
    if (!bound_is_under(drift, -1))
        return ball_set_unknown(r);
    ball_widen(r, bound_mul(bound_shift(drift, 1), ball_greatest(r)));
    return true;
}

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
    *done = is_multiple_of_power(x, 0) && n >= 1 && n * log2(n) <= 16 * (double)precision;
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
    return is_quick_enough(ar, precision) && at_center(ar, r, mpfr_gamma, x, precision) &&
           widen_by_share(r, drift);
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
    if (!is_quick_enough(ar, precision) || !at_center(ar, r, log_of_gamma, x, precision))
        return false;
    ball_widen(r, drift);
    return true;
}
