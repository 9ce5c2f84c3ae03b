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

static bool sign_of(exact_context *cx, int32_t *sign, const exact *a, bool only_zero) {
    if (a == NULL)
        return false;
    if (a->is_real)
        return sign_of_real(cx, sign, node_of(a), only_zero);
    *sign = numerator_of(a)->negative ? -1 : !is_zero(a);
    return true;
}

static bool order_of(exact_context *cx, int32_t *order, const exact *a, const exact *b,
                     bool only_zero) {
    if (a == NULL || b == NULL)
        return false;
    if (!a->is_real && !b->is_real)
        return fraction_compare(cx, order, a, b);
    const exact *const difference = exact_sub(cx, a, b);
    const bool ok = sign_of(cx, order, difference, only_zero);
    exact_release(difference);
    return ok;
}

bool exact_sign(exact_context *cx, int32_t *sign, const exact *a) {
    return sign_of(cx, sign, a, false);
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
