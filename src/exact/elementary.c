/* Exponentials, and the trigonometric and hyperbolic functions. */
#include "exact/functions.h"

/* The argument, if a was made by f; otherwise NULL. */
static const exact *argument_of(const exact *a, real_function f) {
    return is_made_by(a, OF_FUNCTION + f) ? node_of(a)->operands[0] : NULL;
}

static bool compare_with(exact_context *cx, int32_t *order, const exact *a, int64_t word) {
    exact_view view;
    return exact_compare(cx, order, a, exact_view_of_word(&view, word));
}

/* ---- Exponentials ---- */

const exact *exact_e(exact_context *cx) {
    return exact_exp(cx, exact_one);
}

const exact *exact_exp(exact_context *cx, const exact *a) {
    const exact *const inner = argument_of(a, REAL_LOG);
    return inner != NULL ? exact_retain(inner) : apply_off_zero(cx, REAL_EXP, a, exact_one);
}

const exact *exact_ln(exact_context *cx, const exact *a) {
    const exact *const inner = is_word(a, 1) ? exact_zero : argument_of(a, REAL_EXP);
    if (inner != NULL)
        return exact_keep(cx, inner);
    int32_t sign;
    if (!exact_sign(cx, &sign, a))
        return NULL;
    return sign > 0 ? apply(cx, REAL_LOG, a) : refuse(cx, REAL_LOG, a);
}

const exact *exact_sinh(exact_context *cx, const exact *a) {
    return apply_off_zero(cx, REAL_SINH, a, exact_zero);
}

const exact *exact_cosh(exact_context *cx, const exact *a) {
    return apply_off_zero(cx, REAL_COSH, a, exact_one);
}

/* 1 - tanh(a) = 2 / (exp(2a) + 1) */
static const exact *gap_of_tanh(exact_context *cx, const exact *a) {
    exact_view view;
    exact_steps s = {0};
    const exact *const two = exact_view_of_word(&view, 2);
    const exact *const twice = exact_step(&s, exact_mul(cx, two, a));
    const exact *const power = twice == NULL ? NULL : exact_step(&s, exact_exp(cx, twice));
    return exact_finish(&s, exact_div(cx, two, exact_step(&s, exact_add(cx, power, exact_one))));
}

const exact *exact_tanh(exact_context *cx, const exact *a) {
    const int32_t side = side_if_far(a, 8, 50);
    return side != 0 ? from_gap(cx, gap_of_tanh, a, side)
                     : apply_off_zero(cx, REAL_TANH, a, exact_zero);
}

const exact *exact_asinh(exact_context *cx, const exact *a) {
    return apply_off_zero(cx, REAL_ASINH, a, exact_zero);
}

const exact *exact_acosh(exact_context *cx, const exact *a) {
    int32_t order;
    if (!compare_with(cx, &order, a, 1))
        return NULL;
    return order < 0    ? refuse(cx, REAL_ACOSH, a)
           : order == 0 ? exact_keep(cx, exact_zero)
                        : apply(cx, REAL_ACOSH, a);
}

const exact *exact_atanh(exact_context *cx, const exact *a) {
    int32_t high, low;
    if (!compare_with(cx, &high, a, 1) || !compare_with(cx, &low, a, -1))
        return NULL;
    return high < 0 && low > 0 ? apply_off_zero(cx, REAL_ATANH, a, exact_zero)
                               : refuse(cx, REAL_ATANH, a);
}

/* ---- Angles ---- */

const exact *exact_pi(exact_context *cx) {
    if (!need_workspace(cx))
        return NULL;
    if (cx->workspace->pi == NULL)
        cx->workspace->pi = mark_irrational(node_make(cx, OF_FUNCTION + REAL_PI, NULL, NULL), true);
    return cx->workspace->pi == NULL ? NULL : exact_retain(cx->workspace->pi);
}

static const exact *pi_times(exact_context *cx, int64_t numerator, int64_t denominator) {
    exact_steps s = {0};
    const exact *const share = exact_step(&s, fraction_of_words(cx, numerator, denominator));
    return exact_finish(&s, exact_mul(cx, share, exact_step(&s, exact_pi(cx))));
}

const exact *exact_degrees(exact_context *cx, const exact *a) {
    const exact *const degree = pi_times(cx, 1, 180), *const r = exact_mul(cx, a, degree);
    exact_release(degree);
    return r;
}

enum { HALF_TURN = 12, QUARTER_TURN = HALF_TURN / 2, TURN = 2 * HALF_TURN, NO_SIMPLE_ANGLE = -1 };

/* The angle in twelfths of pi, from 0 to 23, if it is held as a whole number of them. */
static int32_t twelfths_of(const exact *a) {
    const bool is_multiple = is_made_by(a, OF_MULTIPLE);
    const exact *const share = is_multiple ? node_of(a)->operands[0] : exact_one;
    if (is_zero(a))
        return 0;
    if (!is_made_by(is_multiple ? node_of(a)->operands[1] : a, OF_FUNCTION + REAL_PI))
        return NO_SIMPLE_ANGLE;
    const big *const above = numerator_of(share), *const below = denominator_of(share);
    if (below->size > 1 || HALF_TURN % below->limbs[0] != 0)
        return NO_SIMPLE_ANGLE;
    const dot_limb turned = mpn_mod_1(above->limbs, (mp_size_t)above->size, TURN) *
                            (HALF_TURN / below->limbs[0]) % TURN;
    return (int32_t)(above->negative ? (TURN - turned) % TURN : turned);
}

/* The squares of the sines, in quarters, of 0 to 6 twelfths of pi; -1 where there is no such. */
static const int64_t sine_squares[QUARTER_TURN + 1] = {0, -1, 1, 2, 3, -1, 4};

static int64_t sine_square_at(int32_t twelfths) {
    const int32_t angle = twelfths % HALF_TURN;
    return sine_squares[angle <= QUARTER_TURN ? angle : HALF_TURN - angle];
}

static const exact *signed_root(exact_context *cx, int64_t above, int64_t below, bool negative) {
    exact_steps s = {0};
    const exact *const r = exact_sqrt(cx, exact_step(&s, fraction_of_words(cx, above, below)));
    return exact_finish(&s, negative ? exact_negate(cx, exact_step(&s, r)) : r);
}

/* f is the sine of an angle that is `ahead` of a. */
static const exact *sinusoid(exact_context *cx, real_function f, const exact *a, int32_t ahead) {
    const int32_t angle = twelfths_of(a);
    return angle == NO_SIMPLE_ANGLE || sine_square_at(angle + ahead) < 0
               ? apply(cx, f, a)
               : signed_root(cx, sine_square_at(angle + ahead), 4,
                             (angle + ahead) % TURN > HALF_TURN);
}

const exact *exact_sin(exact_context *cx, const exact *a) {
    return sinusoid(cx, REAL_SIN, a, 0);
}

const exact *exact_cos(exact_context *cx, const exact *a) {
    return sinusoid(cx, REAL_COS, a, QUARTER_TURN);
}

const exact *exact_tan(exact_context *cx, const exact *a) {
    const int32_t angle = twelfths_of(a);
    const int64_t square = angle == NO_SIMPLE_ANGLE ? -1 : sine_square_at(angle);
    if (square >= 0 && square < 4)
        return signed_root(cx, square, 4 - square, angle % HALF_TURN > QUARTER_TURN);
    const exact *const r = apply(cx, REAL_TAN, a);
    if (r == NULL || !a->is_real || !bound_is_infinite(node_of(r)->radius))
        return r;
    const exact *const cosine = exact_cos(cx, a);
    int32_t sign;
    const bool ok = exact_sign(cx, &sign, cosine) &&
                    (sign != 0 || exact_refuse(cx, "x", "not be an odd multiple of pi/2", a));
    exact_release(cosine);
    if (!ok)
        exact_release(r);
    return ok ? r : NULL;
}

/* asin or acos. */
static const exact *arc(exact_context *cx, real_function f, const exact *a) {
    int32_t high, low;
    if (!compare_with(cx, &high, a, 1) || !compare_with(cx, &low, a, -1))
        return NULL;
    if (high > 0 || low < 0)
        return refuse(cx, f, a);
    const bool is_half = !a->is_real && big_is_unit(numerator_of(a)) &&
                         big_bits(denominator_of(a)) == 2 && denominator_of(a)->limbs[0] == 2;
    if (high != 0 && low != 0 && !is_half && !is_zero(a))
        return apply(cx, f, a);
    const int64_t sixths = is_half      ? (numerator_of(a)->negative ? -1 : 1)
                           : is_zero(a) ? 0
                           : high == 0  ? 3
                                        : -3;
    return pi_times(cx, f == REAL_ASIN ? sixths : 3 - sixths, 6);
}

const exact *exact_asin(exact_context *cx, const exact *a) {
    return arc(cx, REAL_ASIN, a);
}

const exact *exact_acos(exact_context *cx, const exact *a) {
    return arc(cx, REAL_ACOS, a);
}

const exact *exact_atan(exact_context *cx, const exact *a) {
    return is_word(a, 1) || is_word(a, -1) ? pi_times(cx, is_word(a, 1) ? 1 : -1, 4)
                                           : apply_off_zero(cx, REAL_ATAN, a, exact_zero);
}

const exact *exact_atan2(exact_context *cx, const exact *y, const exact *x) {
    int32_t up = 0, across;
    if (!exact_sign(cx, &across, x) || (across <= 0 && !exact_sign(cx, &up, y)))
        return NULL;
    if (across == 0 && up == 0) {
        fault_set(&cx->ar->fault, FAULT_ERROR, "y and x are both 0, and the origin has no angle");
        return NULL;
    }
    if (across == 0)
        return pi_times(cx, up, 2);
    if (across < 0 && up == 0)
        return exact_pi(cx);
    exact_steps s = {0};
    const exact *const slope = exact_step(&s, exact_div(cx, y, x));
    const exact *const angle = slope == NULL ? NULL : exact_step(&s, exact_atan(cx, slope));
    return exact_finish(&s, exact_add(cx, angle, exact_step(&s, pi_times(cx, up, 1))));
}
