/* Signs and order, and the limit at which two reals count as equal. */
#include "exact/internal.h"

enum {
    EXTENT_MULTIPLE = 4,
    /* Magnitudes can spread further than any precision could follow. Past this many bits, beyond
     * those that the lengths call for, the answer is that there is no telling. */
    REACH_BITS = 1 << 24
};

/* A value counts as zero once it is within 2^-this of it, and so is every value inside it whose
 * sign is in doubt. Otherwise a high power of a small difference would pass for zero at once. */
static double limit_of(const node *n) {
    const extent e = n->extent;
    return ceil(EXACT_LIMIT_DIGITS * LOG2_OF_TEN) +
           EXTENT_MULTIPLE * ((double)e.length + (double)e.top - (double)e.bottom);
}

static double reach_of(const node *n) {
    return REACH_BITS + 4.0 * EXTENT_MULTIPLE * (double)n->extent.length;
}

static bool may_count_as_zero(const node *n) {
    return !n->is_irrational && limit_of(n) <= reach_of(n);
}

/* Twice the last, unless less would get to the limit. */
static uint64_t next_precision(const node *n) {
    const double precision = (double)n->precision;
    const double missing = n->doubt + limit_of(n) + 64;
    return (uint64_t)(precision + (may_count_as_zero(n)
                                       ? fmin(fmax(missing, precision / 4), precision)
                                       : precision));
}

/* With `only_zero`, a value that cannot count as zero is given a sign of 1 at once. */
static bool sign_of_real(exact_context *cx, int32_t *sign, node *n, bool only_zero) {
    /* A square root is zero if its square is, which half the digits show. */
    if (n->operation == OF_SQRT && node_sign(n) == 0 && n->operands[0]->is_real &&
        !is_made_by(n->operands[0], OF_SQRT)) {
        if (!sign_of_real(cx, sign, node_of(n->operands[0]), only_zero))
            return false;
        if (*sign == 0 || only_zero)
            return true;
    }
    while ((*sign = node_sign(n)) == 0 && !bound_is_zero(n->radius)) {
        if (may_count_as_zero(n)) {
            if (n->doubt <= -limit_of(n)) {
                cx->rested_on_limit = true;
                return true;
            }
        } else if (only_zero) {
            *sign = 1;
            return true;
        } else if ((double)n->precision >= reach_of(n)) {
            return fault_raise(&cx->ar->fault,
                               "cannot tell whether two values are equal: %.0f digits do not part "
                               "them, and the magnitudes inside them call for more",
                               floor((double)n->precision / LOG2_OF_TEN));
        }
        if (!node_refine(cx, n, next_precision(n)))
            return false;
    }
    return true;
}

/* What is known of a real that a function made. A wave may reach its level at a real x above 1. */
static real_side side_of(const node *n) {
    if (n->operation <= OF_FUNCTION + REAL_PI)
        return (real_side){0};
    const exact *const x = node_argument(n);
    const int64_t top = x->is_real ? node_top(node_of(x)) : fraction_top(x);
    if (plain_sign(x) == 0 || node_sign(n) == 0 ||
        (is_periodic(n->operation) && x->is_real && top >= 0))
        return (real_side){0};
    const ball value = node_ball(n);
    return real_known_side(n->operation - OF_FUNCTION, plain_sign(x) < 0, top, &value);
}

/* Sets *sign, which is 0, if a is a multiple of the gap between a function and a level on one side
 * of which it stays, as 1 - tanh(x) is. */
static bool sign_of_gap(exact_context *cx, int32_t *sign, const exact *a) {
    const parts p = parts_of(a);
    const real_side known = side_of(node_of(p.core));
    if (known.side == 0)
        return true;
    const int32_t core_sign = plain_sign(p.core);
    exact_steps s = {0};
    const exact *const level =
        exact_step(&s, fraction_of_words(cx, (int64_t)core_sign * known.halves, 2));
    const exact *const at_level =
        exact_finish(&s, exact_add(cx, p.offset, exact_step(&s, exact_mul(cx, p.factor, level))));
    const bool ok = at_level != NULL;
    if (ok && is_zero(at_level))
        *sign = plain_sign(p.factor) * core_sign * known.side;
    exact_release(at_level);
    return ok;
}

static bool order_of(exact_context *cx, int32_t *order, const exact *a, const exact *b,
                     bool only_zero) {
    if (a == NULL || b == NULL)
        return false;
    if (!a->is_real && !b->is_real)
        return fraction_compare(cx, order, a, b);
    const exact *const difference = exact_sub(cx, a, b);
    if (difference == NULL)
        return false;
    *order = plain_sign(difference);
    const bool ok = *order != 0 || !difference->is_real ||
                    (sign_of_gap(cx, order, difference) &&
                     (*order != 0 || sign_of_real(cx, order, node_of(difference), only_zero)));
    exact_release(difference);
    return ok;
}

bool exact_sign(exact_context *cx, int32_t *sign, const exact *a) {
    if (a == NULL)
        return false;
    if (a->is_real)
        return sign_of_real(cx, sign, node_of(a), false);
    *sign = plain_sign(a);
    return true;
}

bool exact_compare(exact_context *cx, int32_t *order, const exact *a, const exact *b) {
    return order_of(cx, order, a, b, false);
}

bool exact_is_equal(exact_context *cx, bool *is_equal, const exact *a, const exact *b) {
    int32_t order = 1;
    const bool ok = order_of(cx, &order, a, b, true);
    *is_equal = order == 0;
    return ok;
}
