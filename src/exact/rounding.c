/* Rounding from the true value. A real is narrowed until only one boundary can lie within its ball,
 * and if that one does, the real is compared with it. */
#include "exact/internal.h"
#include "integer/limbs.h"

static bool goes_away(num_rounding rounding, bool negative) {
    return rounding == NUM_AWAY || rounding == (negative ? NUM_FLOOR : NUM_CEILING);
}

static bool step_by(arith *ar, big *r, int32_t direction) {
    return direction == 0 || (direction > 0 ? big_add_limb : big_sub_limb)(ar, r, r, 1);
}

static bool power_of(arith *ar, big *r, uint32_t base, uint64_t exponent) {
    return base == 10 ? big_mul_pow10(ar, r, numerator_of(exact_one), exponent)
                      : big_set_limb(ar, r, base) && big_pow(ar, r, r, exponent);
}

/* ---- Fractions ---- */

bool round_ratio(exact_context *cx, big *r, bool *is_equal, const big *numerator,
                 const big *denominator, num_rounding rounding) {
    if (!need_workspace(cx))
        return false;
    big *const rest = &cx->workspace->spares[0];
    if (!big_divide_once(cx->ar, r, rest, numerator, denominator) ||
        !big_shift_left(cx->ar, rest, rest, 1))
        return false;
    if (is_equal != NULL)
        *is_equal = rest->size == 0;
    const bool away = rounding == NUM_HALF_AWAY
                          ? big_compare_magnitudes(rest, denominator) >= 0
                          : rest->size > 0 && goes_away(rounding, numerator->negative);
    return !away || step_by(cx->ar, r, numerator->negative ? -1 : 1);
}

static bool round_fraction(exact_context *cx, big *r, bool *is_equal, const exact *a, uint32_t base,
                           int64_t shift, num_rounding rounding) {
    const big *const numerator = numerator_of(a), *const denominator = denominator_of(a);
    if (shift == 0 || is_zero(a))
        return round_ratio(cx, r, is_equal, numerator, denominator, rounding);
    big scaled = {0};
    const bool ok = power_of(cx->ar, &scaled, base, (uint64_t)(shift > 0 ? shift : -shift)) &&
                    big_mul(cx->ar, &scaled, &scaled, shift > 0 ? numerator : denominator) &&
                    round_ratio(cx, r, is_equal, shift > 0 ? &scaled : numerator,
                                shift > 0 ? denominator : &scaled, rounding);
    big_release(cx->ar, &scaled);
    return ok;
}

/* ---- Reals ---- */

typedef struct shifted_real {
    const exact *value, *unit;
    bool is_multiplied; /* by the unit; or else divided */
    big low, high;      /* the floors of the ends of a ball around twice the shifted value */
} shifted_real;

/* The value that would be shifted to halves / 2. */
static const exact *boundary_at(exact_context *cx, const shifted_real *x, const big *halves) {
    exact_view count, two;
    const exact *const point =
        exact_div(cx, view_of_big(&count, halves), exact_view_of_word(&two, 2));
    const exact *const r = (x->is_multiplied ? exact_div : exact_mul)(cx, point, x->unit);
    exact_release(point);
    return r;
}

/* Leaves `low` equal to `high` if twice the shifted value is no integer. Otherwise, or if that is
 * in doubt, `high` is the one integer that it could be. */
static bool enclose_halves(exact_context *cx, shifted_real *x) {
    const exact *const shifted =
        is_word(x->unit, 1)
            ? exact_retain(x->value)
            : node_make(cx, x->is_multiplied ? OF_PRODUCT : OF_QUOTIENT, x->value, x->unit);
    bool ok = shifted != NULL && node_narrow(cx, node_of(shifted), -16);
    if (ok) {
        ball twice = node_ball(node_of(shifted));
        twice.exponent++;
        twice.radius = bound_add(bound_shift(twice.radius, 1), bound_of(1, -40));
        ok = ball_floors(cx->ar, &x->low, &x->high, &twice);
    }
    exact_release(shifted);
    return ok;
}

/* Makes `high` the floor of twice the shifted value, as far as the rounding depends on it. Rounding
 * to the nearest turns on the halves, and any other kind on the wholes. */
static bool settle_halves(exact_context *cx, shifted_real *x, bool *is_on_it, bool wants_equality,
                          num_rounding rounding) {
    *is_on_it = false;
    if (big_compare(&x->low, &x->high) == 0)
        return true;
    const bool is_whole = big_limb(&x->high, 0) % 2 == 0;
    const bool matters = is_whole != (rounding == NUM_HALF_AWAY);
    if (!matters && !(is_whole && wants_equality && !is_irrational(x->value)))
        return true;
    const exact *const boundary = boundary_at(cx, x, &x->high);
    int32_t order = 1;
    const bool ok = matters ? exact_compare(cx, &order, x->value, boundary)
                            : exact_is_equal(cx, is_on_it, x->value, boundary);
    exact_release(boundary);
    *is_on_it = *is_on_it || order == 0;
    return ok && step_by(cx->ar, &x->high, order < 0 ? -1 : 0);
}

/* base^exponent. It is a real where writing it out would be more work than the rounding is. */
static const exact *unit_of(exact_context *cx, const exact *a, uint32_t base, int64_t shift) {
    enum { SHORT_BITS = 1 << 12 };
    const int64_t exponent = shift < 0 ? -shift : shift;
    const double bits = (double)shift * log2(base);
    const double result_bits = node_sign(node_of(a)) != 0 ? (double)node_top(node_of(a)) + bits : 0;
    if (fabs(bits) > 2 * fmax(result_bits, 0) + SHORT_BITS) {
        exact_view below, above;
        return node_make(cx, OF_POWER, exact_view_of_word(&below, base),
                         exact_view_of_word(&above, exponent));
    }
    big power = {0};
    const exact *const r =
        power_of(cx->ar, &power, base, (uint64_t)exponent) ? integer_of(cx, &power) : NULL;
    big_release(cx->ar, &power);
    return r;
}

/* A value strictly between two halves rounds as the quarter between them does. */
static bool round_real(exact_context *cx, big *r, bool *is_equal, const exact *a, uint32_t base,
                       int64_t shift, num_rounding rounding) {
    static const dot_limb four = 4;
    const big quarters = big_view(&four, 1, false);
    shifted_real x = {.value = a, .unit = unit_of(cx, a, base, shift), .is_multiplied = shift >= 0};
    bool is_on_it;
    const bool ok = x.unit != NULL && enclose_halves(cx, &x) &&
                    settle_halves(cx, &x, &is_on_it, is_equal != NULL, rounding) &&
                    big_shift_left(cx->ar, &x.high, &x.high, 1) &&
                    step_by(cx->ar, &x.high, !is_on_it) &&
                    round_ratio(cx, r, is_equal, &x.high, &quarters, rounding);
    exact_release(x.unit);
    big_release(cx->ar, &x.low);
    big_release(cx->ar, &x.high);
    return ok;
}

/* ---- Either kind ---- */

bool round_shifted(exact_context *cx, big *r, bool *is_equal, const exact *a, uint32_t base,
                   int64_t shift, num_rounding rounding) {
    return (a->is_real ? round_real : round_fraction)(cx, r, is_equal, a, base, shift, rounding);
}

/* At most the place of the first digit of a, whose sign is settled and not zero. */
static int64_t exponent_at_least(const exact *a, uint32_t base) {
    const ball near = a->is_real ? node_ball(node_of(a)) : (ball){0};
    const double bits = a->is_real ? bound_log2(ball_least(&near))
                                   : big_log2(numerator_of(a)) - big_log2(denominator_of(a));
    return (int64_t)floor((bits - fabs(bits) * 0x1p-48 - 0x1p-20) / log2(base));
}

/* *excess is 0 if a has at most that many digits. Otherwise it is from 1 to the number of digits
 * that a has too many. */
static bool count_excess(arith *ar, int64_t *excess, const big *a, uint32_t base, uint32_t digits) {
    const double beyond = big_log2(a) / log2(base) - digits;
    if (fabs(beyond) > 0x1p-10) {
        *excess = beyond < 0 ? 0 : (int64_t)fmax(beyond, 1);
        return true;
    }
    big least = {0};
    const bool ok = power_of(ar, &least, base, digits);
    *excess = big_compare_magnitudes(a, &least) >= 0;
    big_free(&least);
    return ok;
}

bool round_to_digits(exact_context *cx, big *r, int64_t *exponent, bool *is_equal, const exact *a,
                     uint32_t base, uint32_t digits) {
    int32_t sign;
    *exponent = 0;
    if (!exact_sign(cx, &sign, a))
        return false;
    if (sign == 0)
        return round_shifted(cx, r, is_equal, exact_zero, base, 0, NUM_HALF_AWAY);
    *exponent = exponent_at_least(a, base);
    for (int64_t excess = 1; excess > 0; *exponent += excess) {
        if (!round_shifted(cx, r, is_equal, a, base, (int64_t)digits - 1 - *exponent,
                           NUM_HALF_AWAY) ||
            !count_excess(cx->ar, &excess, r, base, digits))
            return false;
    }
    return true;
}

bool exact_to_places(exact_context *cx, num *r, bool *is_equal, const exact *a, uint64_t places,
                     num_rounding rounding) {
    big coefficient = {0};
    const bool ok = num_check_scale(cx->ar, places) &&
                    round_shifted(cx, &coefficient, is_equal, a, 10, (int64_t)places, rounding) &&
                    num_take_big(cx->ar, r, &coefficient, (uint32_t)places);
    big_release(cx->ar, &coefficient);
    return ok;
}

bool exact_to_digits(exact_context *cx, num *r, int64_t *exponent, bool *is_equal, const exact *a,
                     uint32_t digits) {
    big coefficient = {0};
    const bool ok = num_check_scale(cx->ar, digits - 1) &&
                    round_to_digits(cx, &coefficient, exponent, is_equal, a, 10, digits) &&
                    num_take_big(cx->ar, r, &coefficient, digits - 1);
    big_release(cx->ar, &coefficient);
    return ok;
}

bool node_find_integer(exact_context *cx, big *r, bool *is_integer, const exact *a) {
    *is_integer = false;
    if (is_irrational(a))
        return true;
    shifted_real x = {.value = a, .unit = exact_one, .is_multiplied = true};
    exact_view view;
    bool ok = enclose_halves(cx, &x);
    if (ok && big_compare(&x.low, &x.high) != 0 && big_limb(&x.high, 0) % 2 == 0)
        ok = big_shift_right(cx->ar, r, &x.high, 1) &&
             exact_is_equal(cx, is_integer, a, view_of_big(&view, r));
    big_release(cx->ar, &x.low);
    big_release(cx->ar, &x.high);
    return ok;
}

bool exact_settle_integer(exact_context *cx, num *r, bool *is_integer, const exact *a) {
    if (!a->is_real) {
        *is_integer = exact_as_integer(a) != NULL;
        return !*is_integer || exact_part_to_num(cx->ar, r, numerator_of(a));
    }
    big whole = {0};
    const bool ok = node_find_integer(cx, &whole, is_integer, a) &&
                    (!*is_integer || num_take_big(cx->ar, r, &whole, 0));
    big_release(cx->ar, &whole);
    return ok;
}
