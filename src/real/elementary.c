/* exp, log, sin, cos and atan. Here are the edges: exact, tiny and huge arguments, and what a
 * radius costs. A method does the rest. */
#include "real/methods/method.h"
#include "real/series/constants.h"

/* The zero bits that follow the point. */
static uint64_t leading_zeros(const ball *x) {
    return positive_part(-ball_top(x));
}

/* Whether the radius of x, at a slope of at most 2^slope_bits, is no more than r's own. That is
 * then doubled, which is quicker than working out a tight bound. */
static inline bool absorbs(ball *r, const ball *x, int64_t slope_bits) {
    if (ball_is_exact(x))
        return true;
    if (ball_is_exact(r) || x->radius.exponent + slope_bits >= r->radius.exponent)
        return false;
    r->radius.exponent++;
    return true;
}

bool enclose_near_identity(arith *ar, ball *r, const ball *x, uint64_t precision) {
    const bound size = ball_greatest(x);
    if (!ball_round(ar, r, x, precision))
        return false;
    ball_widen(r, bound_mul(size, bound_mul(size, size)));
    return true;
}

static bool set_near_one(arith *ar, ball *r, bound error) {
    if (!ball_set_word(ar, r, 1))
        return false;
    ball_widen(r, error);
    return true;
}

/* rest = x - count * period, for an integer count, with an error of about 2^-bits. */
static bool reduce(arith *ar, ball *rest, big *count, const ball *x, constant_name name,
                   int64_t doublings, uint64_t bits) {
    const uint64_t whole = positive_part(ball_top(x)) + 4;
    if (!real_fits(ar, whole))
        return false;
    const ball *const constant = store_constant(ar, name, bits + whole);
    if (constant == NULL)
        return false;
    ball period = *constant;
    period.exponent += doublings;
    period.radius = bound_shift(period.radius, doublings);
    if (!ball_div(ar, rest, x, &period, whole) || !ball_to_fixed(ar, count, rest, 0))
        return false;
    const ball periods = ball_view(count, 0);
    return ball_mul(ar, rest, &periods, &period, bits + whole) &&
           ball_sub(ar, rest, x, rest, bits + whole);
}

/* ---- The exponential ---- */

static bool exp_of_huge(arith *ar, ball *r, const ball *x, uint64_t precision) {
    ball *const rest = borrow_balls(ar, 2);
    big *const count = &rest[1].mid;
    const bool ok = reduce(ar, rest, count, x, CONSTANT_LOG_2, 0, precision + 2) &&
                    enclose_exp(ar, r, rest, precision) &&
                    ball_shift(ar, r, (count->negative ? -1 : 1) * (int64_t)big_limb(count, 0));
    return return_balls(ar, rest, ok);
}

/* A radius d of at most 1/4 changes the value by a factor within d + d^2 of 1. */
bool enclose_exp(arith *ar, ball *r, const ball *x, uint64_t precision) {
    enum { MOST_WHOLE_BITS = 56 };
    const int64_t top = ball_top(x);
    if (top > MOST_WHOLE_BITS && !bound_is_under(ball_least(x), MOST_WHOLE_BITS - 1))
        return x->mid.negative ? ball_set_error(r, bound_of(1, -(INT64_C(1) << 55)))
                               : refuse_as_too_large(ar);
    if (!bound_is_under(x->radius, -2))
        return ball_set_unknown(r);
    if (top < -(int64_t)precision)
        return set_near_one(ar, r, bound_shift(ball_greatest(x), 1));
    const method *const m = choose_method(ar, HYPERBOLIC, precision);
    if (precision >= RATIO_BITS && series_exp_is_quicker(x->ratio, precision / m->lead_over_mpfr)) {
        const size_t limbs =
            limbs_for(precision + 4 + positive_part((int64_t)(-ball_to_double(x) * M_LOG2E)));
        return series_exp(ar, &r->mid, x->ratio, limbs) && ball_from_fixed(r, limbs, SERIES_ERROR);
    }
    if (top > m->whole_bits)
        return exp_of_huge(ar, r, x, precision);
    if (!m->exp(ar, r, x, precision))
        return false;
    if (absorbs(r, x, ball_top(r) + 1))
        return true;
    const bound share = bound_add(x->radius, bound_mul(x->radius, x->radius));
    ball_widen(r, bound_mul(share, ball_greatest(r)));
    return true;
}

/* ---- The logarithm ---- */

/* log x = log(x / 2^top) + top log 2 */
static bool log_of_huge(arith *ar, ball *r, const method *m, const ball *x, uint64_t bits) {
    const int64_t top = ball_top(x);
    const ball leading = ball_view(&x->mid, x->exponent - top);
    const uint64_t precision = bits + bit_length(magnitude_of(top)) + 2;
    ball *const twos = borrow_balls(ar, 1);
    const ball *const log_2 = store_constant(ar, CONSTANT_LOG_2, precision);
    return return_balls(ar, twos,
                        log_2 != NULL && ball_set_word(ar, twos, top) &&
                            ball_mul(ar, twos, twos, log_2, precision) &&
                            m->log(ar, r, &leading, bits) && ball_add(ar, r, r, twos, precision));
}

/* A radius moves the value by at most itself over the least argument. */
static bool log_to_bits(arith *ar, ball *r, const ball *x, uint64_t bits) {
    const method *const m = choose_method(ar, HYPERBOLIC, bits);
    if (bits >= RATIO_BITS && series_log_is_quicker(x->ratio, bits / m->lead_over_mpfr)) {
        const size_t limbs = limbs_for(bits + 2);
        return series_log(ar, &r->mid, x->ratio, limbs) && ball_from_fixed(r, limbs, SERIES_ERROR);
    }
    const bool is_huge = bit_length(magnitude_of(ball_top(x))) > m->whole_bits + 1;
    if (!(is_huge ? log_of_huge(ar, r, m, x, bits) : m->log(ar, r, x, bits)))
        return false;
    if (!bound_is_under(x->radius, ball_top(x) - 2) || !absorbs(r, x, 2 - ball_top(x)))
        ball_widen(r, bound_div(x->radius, ball_least(x)));
    return true;
}

/* For |t| <= 1/2, log(1 + t) is within t^2 of t. */
static bool log_near_one(arith *ar, ball *r, const ball *x, uint64_t precision) {
    if (!ball_sub(ar, r, x, &ball_one, precision))
        return false;
    const bound size = ball_greatest(r);
    if (!bound_is_under(size, -(int64_t)precision))
        return log_to_bits(ar, r, x, precision + positive_part(-size.exponent));
    ball_widen(r, bound_mul(size, size));
    return true;
}

bool enclose_log(arith *ar, ball *r, const ball *x, uint64_t precision) {
    enum { SHOWN_ZEROS = 40, IGNORED_ZEROS = 2 };
    if (ball_sign(x) <= 0)
        return ball_set_unknown(r);
    /* The logarithm has as many zeros after the point as x - 1, and a double shows the first few.
     */
    const bound gap = bound_of(fabs(ball_to_double(x) - 1), 0);
    if (bound_is_under(gap, -SHOWN_ZEROS))
        return log_near_one(ar, r, x, precision);
    return log_to_bits(ar, r, x, precision + 2 + positive_part(-gap.exponent - IGNORED_ZEROS));
}

/* ---- Sine and cosine ---- */

/* The slope at a value v is sqrt(1 - v^2). A small margin covers both radii, if they are small. */
static inline void widen_wave(ball *r, const ball *x) {
    if (r == NULL || absorbs(r, x, 0))
        return;
    const double v = ball_to_double(r);
    const bool is_narrow = bound_is_under(x->radius, -14) && bound_is_under(r->radius, -14);
    const double slope = is_narrow && fabs(v) > 0.1 ? sqrt(1 + 0x1p-11 - v * v) : 1;
    ball_widen(r, bound_of(slope * x->radius.fraction, x->radius.exponent));
}

static bool sin_cos_of_huge(arith *ar, ball *sine, ball *cosine, const ball *x,
                            uint64_t precision) {
    ball *const rest = borrow_balls(ar, 2);
    const bool ok = reduce(ar, rest, &rest[1].mid, x, CONSTANT_PI, 1, precision + 2) &&
                    enclose_sin_cos(ar, sine, cosine, rest, precision);
    return return_balls(ar, rest, ok);
}

/* The series gives the sine of x / 2^halvings, which is at most 1. Each doubling of that angle
 * makes the radii at most four times as wide. */
static bool sin_cos_by_series(arith *ar, ball *sine, ball *cosine, const ball *x, uint64_t bits) {
    const bool is_small = magnitude_of(x->ratio.numerator) <= x->ratio.denominator;
    const uint32_t halvings = is_small ? 0 : (uint32_t)ball_top(x);
    const size_t limbs = limbs_for(bits + 2 * halvings + 8);
    const uint64_t precision = limbs * LIMB_BITS;
    ball *const s = borrow_balls(ar, 3), *const c = s + 1, *const square = s + 2;
    bool ok = series_sin(ar, &s->mid, x->ratio, halvings, limbs) &&
              ball_from_fixed(s, limbs, SERIES_ERROR);
    if (cosine != NULL || halvings > 0)
        ok = ok && ball_mul(ar, c, s, s, precision) && ball_sub(ar, c, &ball_one, c, precision) &&
             ball_sqrt(ar, c, c, precision);
    for (uint32_t i = 0; ok && i < halvings; i++)
        ok = ball_mul(ar, square, s, s, precision) && ball_shift(ar, square, 1) &&
             ball_mul(ar, s, s, c, precision) && ball_shift(ar, s, 1) &&
             ball_sub(ar, c, &ball_one, square, precision);
    if (sine != NULL)
        ball_swap(sine, s);
    if (cosine != NULL)
        ball_swap(cosine, c);
    return return_balls(ar, s, ok);
}

bool enclose_sin_cos(arith *ar, ball *sine, ball *cosine, const ball *x, uint64_t precision) {
    if (!bound_is_under(x->radius, 0))
        return (sine == NULL || ball_set_error(sine, bound_of(1, 0))) &&
               (cosine == NULL || ball_set_error(cosine, bound_of(1, 0)));
    if (leading_zeros(x) > precision / 2 + 1) {
        const bound size = ball_greatest(x);
        return (sine == NULL || enclose_near_identity(ar, sine, x, precision)) &&
               (cosine == NULL || set_near_one(ar, cosine, bound_mul(size, size)));
    }
    const uint64_t bits = precision + (sine != NULL ? leading_zeros(x) : 0);
    const method *const m = choose_method(ar, CIRCULAR, bits);
    if (bits >= RATIO_BITS && series_sin_is_quicker(x->ratio, bits / m->lead_over_mpfr))
        return sin_cos_by_series(ar, sine, cosine, x, bits);
    if (ball_top(x) > m->whole_bits)
        return sin_cos_of_huge(ar, sine, cosine, x, precision);
    if (!m->sin_cos(ar, sine, cosine, x, bits))
        return false;
    widen_wave(sine, x);
    widen_wave(cosine, x);
    return true;
}

/* ---- Angles ---- */

/* r = pi / 2^halvings - r */
static bool subtract_from_pi(arith *ar, ball *r, int64_t halvings, uint64_t precision) {
    ball *const turn = borrow_balls(ar, 1);
    const bool ok = enclose_pi(ar, turn, NULL, precision + 2) && ball_shift(ar, turn, -halvings) &&
                    ball_sub(ar, r, turn, r, precision + 2);
    return return_balls(ar, turn, ok);
}

/* atan(|y / x|), for an x that is clear of zero and a quotient under 1/4 at the midpoints. It is
 * within |q|^3 of the quotient q, wherever that lies. */
static bool tiny_angle(arith *ar, ball *r, const ball *y, const ball *x, uint64_t precision) {
    const ball rise = ball_magnitude(y), run = ball_magnitude(x);
    return ball_div(ar, r, &rise, &run, precision) && enclose_near_identity(ar, r, r, precision);
}

/* On the way from the midpoints, the angle turns by at most |x| dy + |y| dx over the square of the
 * least distance from the origin. */
static bound angle_drift(const ball *y, const ball *x) {
    const bound run = ball_least(x), rise = ball_least(y);
    const bound sweep =
        bound_add(bound_mul(ball_greatest(y), x->radius), bound_mul(ball_greatest(x), y->radius));
    return bound_div(sweep, bound_add(bound_mul(run, run), bound_mul(rise, rise)));
}

static bool atan_by_series(arith *ar, ball *r, short_ratio x, uint64_t bits) {
    const size_t limbs = limbs_for(bits + 2);
    return series_atan(ar, &r->mid, x, limbs) && ball_from_fixed(r, limbs, SERIES_ERROR) &&
           (magnitude_of(x.numerator) <= x.denominator || subtract_from_pi(ar, r, 1, bits));
}

/* atan(|y / x|) */
static bool acute_angle(arith *ar, ball *r, const ball *y, const ball *x, uint64_t precision) {
    const int64_t gap = ball_top(x) - ball_top(y), tiny = (int64_t)precision / 2 + 3;
    const ball *const longer = gap >= 0 ? x : y;
    const int64_t top = ball_top(longer);
    if (longer->mid.size == 0 || !bound_is_under(longer->radius, top - 2))
        return ball_set_unknown(r);
    if (gap > tiny)
        return tiny_angle(ar, r, y, x, precision);
    if (gap < -tiny && precision >= CHEAP_TABLE_BITS) /* a short look-up beats a division */
        return tiny_angle(ar, r, x, y, precision) && subtract_from_pi(ar, r, 1, precision);
    const uint64_t bits = precision + positive_part(gap) + 1;
    const method *const m = choose_method(ar, CIRCULAR, bits);
    if (bits >= RATIO_BITS && x == &ball_one &&
        series_atan_is_quicker(y->ratio, bits / m->lead_over_mpfr))
        return atan_by_series(ar, r, y->ratio, bits);
    if (!m->angle(ar, r, y, x, bits))
        return false;
    if (!absorbs(r, y, 3 - top) || !absorbs(r, x, 3 - top))
        ball_widen(r, angle_drift(y, x));
    return true;
}

/* A point whose ball crosses the negative axis lies on the jump. One that crosses another axis has
 * an acute angle whose bound holds on the far side as well. */
bool enclose_atan2(arith *ar, ball *r, const ball *y, const ball *x, uint64_t precision) {
    if (ball_sign(x) <= 0 && ball_sign(y) == 0 && !(ball_is_zero(y) && ball_sign(x) < 0))
        return ball_set_unknown(r);
    if (!acute_angle(ar, r, y, x, precision) ||
        (x->mid.negative && !subtract_from_pi(ar, r, 0, precision)))
        return false;
    if (y->mid.negative)
        ball_negate(r);
    return true;
}

bool enclose_atan(arith *ar, ball *r, const ball *x, uint64_t precision) {
    const bool is_unit = x->ratio.denominator == 1 && magnitude_of(x->ratio.numerator) == 1;
    if (is_unit ? !enclose_pi(ar, r, NULL, precision) || !ball_shift(ar, r, -2)
                : !acute_angle(ar, r, x, &ball_one, precision))
        return false;
    if (x->mid.negative)
        ball_negate(r);
    return true;
}
