/* Errors are logarithms: a product of bounds is a sum, and a sum is at most the greater plus 1.
 * fmax drops the NaN that comes of an unknown value times an exact zero. */
#include "real/ball.h"

#include <math.h>

void ball_init(ball *r, mpfr_prec_t precision) {
    mpfr_init2(r->mid, precision);
    r->error = INFINITY;
}

void ball_clear(ball *r) {
    mpfr_clear(r->mid);
}

double ball_exponent(const ball *a) {
    return mpfr_zero_p(a->mid)     ? -INFINITY
           : mpfr_number_p(a->mid) ? (double)mpfr_get_exp(a->mid)
                                   : INFINITY;
}

/* A unit in the last place; after an underflow, the least number that MPFR has. */
static double last_place(const ball *a) {
    return fmax(ball_exponent(a) - (double)ball_precision(a), (double)mpfr_get_emin());
}

void ball_finish(ball *r, int ternary, double inherited) {
    r->error = fmax(inherited, ternary == 0 ? -INFINITY : last_place(r)) + 1;
}

static void set_unknown(ball *r) {
    mpfr_set_zero(r->mid, 1);
    r->error = INFINITY;
}

void ball_init_num(ball *r, const num *a, mpfr_prec_t precision) {
    num_view view;
    const big *const coefficient = num_coefficient(&view, a);
    mpz_t integer;
    ball_init(r, precision + (mpfr_prec_t)big_bits(coefficient));
    mpfr_set_z(r->mid, big_as_mpz(integer, coefficient), MPFR_RNDN);
    r->error = -INFINITY;
    if (num_scale(a) == 0 || num_is_zero(a))
        return;
    mpfr_t unit;
    mpfr_init2(unit, ball_precision(r));
    const bool unit_is_exact = mpfr_ui_pow_ui(unit, 10, num_scale(a), MPFR_RNDN) == 0;
    const int ternary = mpfr_div(r->mid, r->mid, unit, MPFR_RNDN);
    ball_finish(r, ternary, unit_is_exact ? -INFINITY : last_place(r) + 1);
    mpfr_clear(unit);
}

void ball_pi(ball *r) {
    ball_finish(r, mpfr_const_pi(r->mid, MPFR_RNDN), -INFINITY);
}

/* Bounds every value in the ball. */
static double reach(const ball *a) {
    return fmax(ball_exponent(a), a->error) + 1;
}

void ball_mul(ball *r, const ball *a, const ball *b) {
    ball_finish(r, mpfr_mul(r->mid, a->mid, b->mid, MPFR_RNDN),
                fmax(reach(a) + b->error, reach(b) + a->error) + 1);
}

/* The quotient moves by at most (a's error + |quotient| b's error) / (the least |b|). */
void ball_div(ball *r, const ball *a, const ball *b) {
    const double least_divisor = ball_exponent(b) - 2;
    if (!(b->error < least_divisor)) {
        set_unknown(r);
        return;
    }
    const int ternary = mpfr_div(r->mid, a->mid, b->mid, MPFR_RNDN);
    ball_finish(r, ternary, fmax(a->error, ball_exponent(r) + 1 + b->error) + 1 - least_divisor);
}

static double exponent_of_distance_to_one(const ball *x) {
    ball distance;
    ball_init(&distance, MPFR_PREC_MIN);
    mpfr_sub_si(distance.mid, x->mid, mpfr_signbit(x->mid) ? -1 : 1, MPFR_RNDZ);
    const double exponent = ball_exponent(&distance);
    ball_clear(&distance);
    return exponent;
}

/* Near 1, mpfr_log adds a bit of precision for each that cancels. There x - 1 is exact. */
int real_log(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding) {
    mpfr_t excess;
    mpfr_init2(excess, mpfr_get_prec(x));
    const bool is_near = mpfr_sub_ui(excess, x, 1, MPFR_RNDN) == 0 && mpfr_regular_p(excess) &&
                         mpfr_get_exp(excess) < -mpfr_get_prec(r);
    const int ternary = is_near ? mpfr_log1p(r, excess, rounding) : mpfr_log(r, x, rounding);
    mpfr_clear(excess);
    return ternary;
}

/* Bounds the derivative over x, given y at its midpoint, if x's radius is at most 1/4. Where there
 * is a pole, the radius times this bound must also be at most 1, which keeps x well clear of it. */
static double steepest(ball_slope slope, const ball *x, const ball *y) {
    switch (slope) {
    case SLOPE_EXPONENTIAL:
        return fmax(ball_exponent(y), 0) + 2;
    case SLOPE_TANGENT:
        return 2 * fmax(ball_exponent(y), 0) + 3;
    case SLOPE_STEEP_AT_0:
        return 2 - ball_exponent(x);
    case SLOPE_STEEP_AT_1:
        return fmax(2 - exponent_of_distance_to_one(x), 0);
    default:
        return 0;
    }
}

void ball_apply(ball *r, mpfr_function *f, ball_slope slope, const ball *x) {
    if (x->error > -2) {
        set_unknown(r);
        return;
    }
    const int ternary = f(r->mid, x->mid, MPFR_RNDN);
    const double inherited = isinf(x->error) ? -INFINITY : x->error + steepest(slope, x, r);
    if (inherited > 0 && slope != SLOPE_EXPONENTIAL)
        set_unknown(r);
    else
        ball_finish(r, ternary, inherited);
}

void ball_apply_num(ball *r, mpfr_function *f, ball_slope slope, const num *x) {
    ball argument;
    ball_init_num(&argument, x, ball_precision(r));
    ball_apply(r, f, slope, &argument);
    ball_clear(&argument);
}
