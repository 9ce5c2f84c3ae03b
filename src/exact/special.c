/* Gamma, zeta, the error function and Bessel's J. */
#include "exact/functions.h"
#include "integer/limbs.h"
#include "theory/product.h"

/* ---- Gamma and zeta ---- */

/* a, or the integer that it equals, in `view`. No function here has a simple value or a pole at a
 * positive integer above 2^64, so such a real is left as it is. */
static const exact *settled(exact_context *cx, exact_view *view, num *integer, const exact *a) {
    if (!a->is_real || (node_sign(node_of(a)) > 0 && node_top(node_of(a)) > 64))
        return a;
    bool is_integer;
    if (!exact_settle_integer(cx, integer, &is_integer, a))
        return NULL;
    return is_integer ? exact_view_of(view, integer) : a;
}

static const exact *on_settled(exact_context *cx, exact_unary *f, const exact *a) {
    exact_view view;
    num integer = {0};
    const exact *const x = a == NULL ? NULL : settled(cx, &view, &integer, a);
    const exact *const r = x == NULL ? NULL : f(cx, x);
    num_free(&integer);
    return r;
}

static bool is_pole_of_gamma(const exact *a) {
    return exact_as_integer(a) != NULL && (is_zero(a) || numerator_of(a)->negative);
}

static const exact *factorial_of(exact_context *cx, const big *n) {
    big product = {0};
    const exact *const r =
        product_falling(cx->ar, &product, n, n->size > 1 ? UINT64_MAX : big_limb(n, 0))
            ? integer_of(cx, &product)
            : NULL;
    big_free(&product);
    return r;
}

/* Whether a fraction is an integer, or an integer and a half. */
static bool is_in_halves(const exact *a) {
    return denominator_of(a)->size == 1 && denominator_of(a)->limbs[0] <= 2;
}

/* gamma(x + 1) = x gamma(x) leads from a fraction to one between 0 and 1. That makes like
 * cores of gamma(1/3) and gamma(7/3), and of gamma(1/2) and sqrt(pi). */
static const exact *gamma_by_steps(exact_context *cx, const exact *a) {
    exact_steps s = {0};
    const exact *const start = exact_step(&s, exact_remainder(cx, a, exact_one));
    if (start == NULL)
        return NULL;
    const bool climbs = !numerator_of(a)->negative;
    const exact *x = exact_keep(cx, climbs ? start : a), *product = exact_keep(cx, exact_one);
    int32_t order = -1;
    while (exact_compare(cx, &order, x, climbs ? a : start) && order < 0 && product != NULL) {
        const exact *const longer = exact_mul(cx, product, x);
        const exact *const next = exact_add(cx, x, exact_one);
        exact_release(product);
        exact_release(x);
        product = longer;
        x = next;
    }
    exact_release(x);
    exact_step(&s, product);
    if (order != 0)
        return exact_finish(&s, NULL);
    const exact *const first =
        exact_step(&s, is_in_halves(a) ? exact_sqrt(cx, exact_step(&s, exact_pi(cx)))
                                       : apply(cx, REAL_GAMMA, start));
    return exact_finish(&s, (climbs ? exact_mul : exact_div)(cx, first, product));
}

/* A long fraction is worth the steps only among the poles, which they keep it clear of. */
static bool is_few_steps_away(const exact *a) {
    enum { MOST_STEPS_LOG2 = 7 };
    return !a->is_real && (denominator_of(a)->size == 1 || numerator_of(a)->negative) &&
           fraction_top(a) <= MOST_STEPS_LOG2;
}

static const exact *gamma_of(exact_context *cx, const exact *a) {
    if (is_pole_of_gamma(a))
        return refuse(cx, REAL_GAMMA, a);
    if (exact_as_integer(a) != NULL) {
        const exact *const n = exact_sub(cx, a, exact_one);
        const exact *const r = n == NULL ? NULL : factorial_of(cx, numerator_of(n));
        exact_release(n);
        return r;
    }
    return is_few_steps_away(a) ? gamma_by_steps(cx, a) : apply(cx, REAL_GAMMA, a);
}

/* Halves and integers go by way of gamma, which is simple there. */
static const exact *lgamma_of(exact_context *cx, const exact *a) {
    if (is_pole_of_gamma(a))
        return refuse(cx, REAL_LGAMMA, a);
    if (!is_few_steps_away(a) || !is_in_halves(a))
        return apply(cx, REAL_LGAMMA, a);
    exact_steps s = {0};
    const exact *const size = exact_step(&s, exact_abs(cx, exact_step(&s, gamma_of(cx, a))));
    return exact_finish(&s, size == NULL ? NULL : exact_ln(cx, size));
}

static const exact *extended_factorial(exact_context *cx, const exact *a) {
    const big *const n = exact_as_integer(a);
    if (n != NULL && n->negative) {
        fault_set(&cx->ar->fault, FAULT_ERROR, "factorial of a negative integer");
        return NULL;
    }
    const exact *const next = exact_add(cx, a, exact_one);
    const exact *const r = next == NULL ? NULL : gamma_of(cx, next);
    exact_release(next);
    return r;
}

/* zeta(1 - k) is -B(k) / k, and the Bernoulli number times 2 (2^k - 1) is an integer. */
static const exact *zeta_by_bernoulli(exact_context *cx, const exact *a, int64_t k) {
    exact_view two, count, twice, whole;
    exact_steps s = {0};
    const exact *const power =
        exact_step(&s, exact_pow(cx, exact_view_of_word(&two, 2), exact_view_of_word(&count, k)));
    const exact *const multiplier =
        exact_step(&s, exact_mul(cx, exact_step(&s, exact_sub(cx, power, exact_one)),
                                 exact_view_of_word(&twice, 2 * k)));
    const exact *const near =
        exact_step(&s, exact_mul(cx, multiplier, exact_step(&s, apply(cx, REAL_ZETA, a))));
    big integer = {0};
    const exact *const r =
        near != NULL && round_shifted(cx, &integer, NULL, near, 10, 0, NUM_HALF_AWAY)
            ? exact_div(cx, view_of_big(&whole, &integer), multiplier)
            : NULL;
    big_free(&integer);
    return exact_finish(&s, r);
}

/* For an even k, zeta(k) = |zeta(1 - k)| 2^(k - 1) pi^k / (k - 1)!. */
static const exact *zeta_by_pi(exact_context *cx, int64_t k) {
    exact_view mirror, two, count, previous;
    exact_steps s = {0};
    const exact *const last = exact_view_of_word(&previous, k - 1);
    const exact *const mirrored =
        exact_step(&s, zeta_by_bernoulli(cx, exact_view_of_word(&mirror, 1 - k), k));
    const exact *const twos = exact_step(&s, exact_pow(cx, exact_view_of_word(&two, 2), last));
    const exact *const above =
        exact_step(&s, exact_mul(cx, exact_step(&s, exact_abs(cx, mirrored)), twos));
    const exact *const factor =
        exact_step(&s, exact_div(cx, above, exact_step(&s, exact_factorial(cx, last))));
    const exact *const power =
        exact_step(&s, exact_pow(cx, exact_step(&s, exact_pi(cx)), exact_view_of_word(&count, k)));
    return exact_finish(&s, mark_irrational(exact_mul(cx, factor, power), true));
}

static const exact *zeta_of(exact_context *cx, const exact *a) {
    enum { MOST_BERNOULLI = 1000, MOST_POWER_OF_PI = 64 };
    const big *const n = exact_as_integer(a);
    if (is_word(a, 1))
        return refuse(cx, REAL_ZETA, a);
    if (is_zero(a))
        return fraction_of_words(cx, -1, 2);
    if (n != NULL && !n->negative && n->size == 1 && n->limbs[0] % 2 == 0 &&
        n->limbs[0] <= MOST_POWER_OF_PI)
        return zeta_by_pi(cx, (int64_t)n->limbs[0]);
    if (n == NULL || !n->negative)
        return apply(cx, REAL_ZETA, a);
    if (n->limbs[0] % 2 == 0)
        return exact_keep(cx, exact_zero);
    return n->size == 1 && n->limbs[0] < MOST_BERNOULLI
               ? zeta_by_bernoulli(cx, a, (int64_t)n->limbs[0] + 1)
               : node_make(cx, OF_FUNCTION + REAL_ZETA, a, NULL);
}

const exact *exact_gamma(exact_context *cx, const exact *a) {
    return on_settled(cx, gamma_of, a);
}

const exact *exact_lgamma(exact_context *cx, const exact *a) {
    return on_settled(cx, lgamma_of, a);
}

const exact *exact_factorial(exact_context *cx, const exact *a) {
    return on_settled(cx, extended_factorial, a);
}

const exact *exact_zeta(exact_context *cx, const exact *a) {
    return on_settled(cx, zeta_of, a);
}

/* ---- The error function, and Bessel's ---- */

static const exact *gap_of_erf(exact_context *cx, const exact *a) {
    return apply_off_zero(cx, REAL_ERFC, a, exact_one);
}

const exact *exact_erf(exact_context *cx, const exact *a) {
    const int32_t side = side_if_far(a, 4, 25);
    return side != 0 ? from_gap(cx, gap_of_erf, a, side)
                     : apply_off_zero(cx, REAL_ERF, a, exact_zero);
}

const exact *exact_erfc(exact_context *cx, const exact *a) {
    if (side_if_far(a, 4, 25) >= 0)
        return gap_of_erf(cx, a);
    const exact *const erf = exact_erf(cx, a), *const r = exact_sub(cx, exact_one, erf);
    exact_release(erf);
    return r;
}

static const exact *bessel_of(exact_context *cx, const exact *order, const exact *a) {
    if (exact_as_integer(order) == NULL || numerator_of(order)->size > 1) {
        exact_refuse(cx, "n", "be an integer below 2^64 in magnitude", order);
        return NULL;
    }
    return is_zero(a)
               ? exact_keep(cx, is_zero(order) ? exact_one : exact_zero)
               : mark_irrational(node_make(cx, OF_FUNCTION + REAL_BESSEL_J, order, a), !a->is_real);
}

const exact *exact_bessel(exact_context *cx, const exact *a, const exact *b) {
    exact_view view;
    num integer = {0};
    const exact *const order = settled(cx, &view, &integer, a);
    const exact *const r = order == NULL ? NULL : bessel_of(cx, order, b);
    num_free(&integer);
    return r;
}
