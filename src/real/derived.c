/* Functions that are formulas in the elementary ones. Ball arithmetic carries their errors. Where a
 * formula cancels near zero, it runs with a bit more for each zero that follows the point. */
#include "real/internal.h"

enum { GUARD_BITS = 4 };

static uint64_t bits_near_zero(const ball *x, uint64_t precision) {
    return precision + GUARD_BITS + least_size(positive_part(-ball_top(x)), precision);
}

static bool with_sign_of(ball *r, const ball *x) {
    if (x->mid.negative)
        ball_negate(r);
    return true;
}

/* ---- Constants ---- */

bool enclose_pi(arith *ar, ball *r, const ball *x, uint64_t precision) {
    (void)x;
    const ball *const pi = store_constant(ar, CONSTANT_PI, precision);
    return pi != NULL && ball_round(ar, r, pi, precision);
}

bool enclose_degrees(arith *ar, ball *r, const ball *x, uint64_t precision) {
    const uint64_t bits = precision + GUARD_BITS;
    const ball *const pi = store_constant(ar, CONSTANT_PI, bits);
    return pi != NULL && ball_set_word(ar, r, 180) && ball_mul(ar, r, r, x, bits) &&
           ball_div(ar, r, r, pi, bits);
}

bool enclose_radians(arith *ar, ball *r, const ball *x, uint64_t precision) {
    const uint64_t bits = precision + GUARD_BITS;
    const ball *const pi = store_constant(ar, CONSTANT_PI, bits);
    return pi != NULL && ball_set_word(ar, r, 180) && ball_div(ar, r, pi, r, bits) &&
           ball_mul(ar, r, r, x, bits);
}

/* ---- Logarithms ---- */

static bool log_over_constant(arith *ar, ball *r, const ball *x, constant_name name,
                              uint64_t precision) {
    const uint64_t bits = precision + GUARD_BITS;
    if (!enclose_log(ar, r, x, bits))
        return false;
    const ball *const below = store_constant(ar, name, bits);
    return below != NULL && ball_div(ar, r, r, below, bits);
}

bool enclose_log2(arith *ar, ball *r, const ball *x, uint64_t precision) {
    return log_over_constant(ar, r, x, CONSTANT_LOG_2, precision);
}

bool enclose_log10(arith *ar, ball *r, const ball *x, uint64_t precision) {
    return log_over_constant(ar, r, x, CONSTANT_LOG_10, precision);
}

bool enclose_log_base(arith *ar, ball *r, const ball *x, const ball *y, uint64_t precision) {
    const uint64_t bits = precision + GUARD_BITS;
    ball *const below = borrow_balls(ar, 1);
    return return_balls(ar, below,
                        enclose_log(ar, r, x, bits) && enclose_log(ar, below, y, bits) &&
                            ball_div(ar, r, r, below, bits));
}

/* ---- Circular functions ---- */

bool enclose_sin(arith *ar, ball *r, const ball *x, uint64_t precision) {
    return enclose_sin_cos(ar, r, NULL, x, precision);
}

bool enclose_cos(arith *ar, ball *r, const ball *x, uint64_t precision) {
    return enclose_sin_cos(ar, NULL, r, x, precision);
}

bool enclose_tan(arith *ar, ball *r, const ball *x, uint64_t precision) {
    const uint64_t bits = precision + GUARD_BITS;
    ball *const cosine = borrow_balls(ar, 1);
    return return_balls(
        ar, cosine, enclose_sin_cos(ar, r, cosine, x, bits) && ball_div(ar, r, r, cosine, bits));
}

/* sqrt(|1 - x^2|), from factors that keep their precision near 1 and -1. */
static bool other_side(arith *ar, ball *r, const ball *x, uint64_t bits) {
    ball *const sum = borrow_balls(ar, 1);
    const bool ok = ball_add(ar, sum, &ball_one, x, bits) && ball_sub(ar, r, &ball_one, x, bits) &&
                    ball_mul(ar, r, r, sum, bits);
    r->mid.negative = false;
    return return_balls(ar, sum, ok && ball_sqrt(ar, r, r, bits));
}

bool enclose_asin(arith *ar, ball *r, const ball *x, uint64_t precision) {
    const uint64_t bits = precision + GUARD_BITS;
    ball *const side = borrow_balls(ar, 1);
    return return_balls(ar, side,
                        other_side(ar, side, x, bits) && enclose_atan2(ar, r, x, side, bits));
}

/* Near -1 the other side may hold zero, which atan2 would take for its jump. */
bool enclose_acos(arith *ar, ball *r, const ball *x, uint64_t precision) {
    const uint64_t bits = precision + GUARD_BITS;
    const ball size = ball_magnitude(x);
    ball *const t = borrow_balls(ar, 1);
    const bool ok =
        other_side(ar, t, x, bits) && enclose_atan2(ar, r, t, &size, bits) &&
        (!x->mid.negative || (enclose_pi(ar, t, NULL, bits) && ball_sub(ar, r, t, r, bits)));
    return return_balls(ar, t, ok);
}

/* ---- Hyperbolic functions. Each odd one is worked out at |x|. ---- */

/* (e^|x| + e^-|x|) / 2, or the same with a difference. */
static bool half_sum_of_exps(arith *ar, ball *r, const ball *x, bool subtract, uint64_t bits) {
    const ball size = ball_magnitude(x);
    ball *const inverse = borrow_balls(ar, 1);
    const bool ok = enclose_exp(ar, r, &size, bits) && ball_div(ar, inverse, &ball_one, r, bits) &&
                    (subtract ? ball_sub : ball_add)(ar, r, r, inverse, bits) &&
                    ball_shift(ar, r, -1);
    return return_balls(ar, inverse, ok);
}

bool enclose_cosh(arith *ar, ball *r, const ball *x, uint64_t precision) {
    return half_sum_of_exps(ar, r, x, false, precision + GUARD_BITS);
}

bool enclose_sinh(arith *ar, ball *r, const ball *x, uint64_t precision) {
    if (is_tiny(x, precision))
        return enclose_near_identity(ar, r, x, precision);
    return half_sum_of_exps(ar, r, x, true, bits_near_zero(x, precision)) && with_sign_of(r, x);
}

/* (1 - t) / (1 + t) */
static bool difference_over_sum(arith *ar, ball *r, const ball *t, uint64_t bits) {
    ball *const sum = borrow_balls(ar, 1);
    return return_balls(ar, sum,
                        ball_add(ar, sum, &ball_one, t, bits) &&
                            ball_sub(ar, r, &ball_one, t, bits) && ball_div(ar, r, r, sum, bits));
}

bool enclose_tanh(arith *ar, ball *r, const ball *x, uint64_t precision) {
    if (is_tiny(x, precision))
        return enclose_near_identity(ar, r, x, precision);
    const uint64_t bits = bits_near_zero(x, precision);
    ball opposite = ball_magnitude(x);
    ball_negate(&opposite);
    return enclose_exp(ar, r, &opposite, bits) && ball_mul(ar, r, r, r, bits) &&
           difference_over_sum(ar, r, r, bits) && with_sign_of(r, x);
}

bool enclose_asinh(arith *ar, ball *r, const ball *x, uint64_t precision) {
    if (is_tiny(x, precision))
        return enclose_near_identity(ar, r, x, precision);
    const uint64_t bits = bits_near_zero(x, precision);
    const ball size = ball_magnitude(x);
    ball *const t = borrow_balls(ar, 1);
    const bool ok = ball_mul(ar, t, x, x, bits) && ball_add(ar, t, t, &ball_one, bits) &&
                    ball_sqrt(ar, t, t, bits) && ball_add(ar, t, t, &size, bits) &&
                    enclose_log(ar, r, t, precision + 1) && with_sign_of(r, x);
    return return_balls(ar, t, ok);
}

bool enclose_acosh(arith *ar, ball *r, const ball *x, uint64_t precision) {
    ball *const t = borrow_balls(ar, 1);
    const bool ok = other_side(ar, t, x, precision + GUARD_BITS) &&
                    ball_add(ar, t, t, x, bits_near_zero(t, precision)) &&
                    enclose_log(ar, r, t, precision + 1);
    return return_balls(ar, t, ok);
}

bool enclose_atanh(arith *ar, ball *r, const ball *x, uint64_t precision) {
    if (is_tiny(x, precision))
        return enclose_near_identity(ar, r, x, precision);
    ball *const t = borrow_balls(ar, 1);
    const bool ok = difference_over_sum(ar, t, x, bits_near_zero(x, precision)) &&
                    enclose_log(ar, r, t, precision + 1) && ball_shift(ar, r, -1);
    ball_negate(r);
    return return_balls(ar, t, ok);
}
