/* Powers, roots and logarithms. Those that are fractions are found to be so. */
#include "exact/internal.h"
#include "real/rational.h"

static const exact *fail(exact_context *cx, const char *message) {
    fault_set(&cx->ar->fault, FAULT_ERROR, "%s", message);
    return NULL;
}

static bool is_odd(const big *a) {
    return a->size > 0 && a->limbs[0] % 2 == 1;
}

/* ---- Roots of fractions ---- */

/* Sets *root to that of a fraction a > 0 if it is a fraction too, and otherwise to NULL. */
static bool fraction_root(exact_context *cx, const exact **root, const exact *a,
                          const big *degree) {
    big above = {0}, below = {0};
    const uint64_t n = degree->size > 1 ? UINT64_MAX : degree->limbs[0];
    bool is_perfect;
    *root = NULL;
    const bool ok =
        rational_integer_root(cx->ar, &below, &is_perfect, denominator_of(a), n) &&
        (!is_perfect || rational_integer_root(cx->ar, &above, &is_perfect, numerator_of(a), n)) &&
        (!is_perfect || (*root = fraction_of(cx, &above, &below)) != NULL);
    big_release(cx->ar, &above);
    big_release(cx->ar, &below);
    return ok;
}

/* A sum of squares is in the domain however tiny it is, so its sign can wait. */
const exact *exact_sqrt(exact_context *cx, const exact *a) {
    int32_t sign = 1;
    if (a == NULL || (!(a->is_real && is_known_not_negative(a)) && !exact_sign(cx, &sign, a)))
        return NULL;
    if (sign <= 0)
        return sign == 0 ? exact_keep(cx, exact_zero)
                         : fail(cx, "square root of a negative number");
    exact_view two;
    const exact *root = NULL;
    if (!a->is_real && !fraction_root(cx, &root, a, numerator_of(exact_view_of_word(&two, 2))))
        return NULL;
    return root != NULL
               ? root
               : mark_irrational(node_make(cx, OF_SQRT, a, NULL), !a->is_real || is_irrational(a));
}

/* ---- Powers ---- */

static const exact *fraction_power(exact_context *cx, const exact *a, uint64_t n) {
    big above = {0}, below = {0};
    const exact *const r =
        big_pow(cx->ar, &above, numerator_of(a), n) && big_pow(cx->ar, &below, denominator_of(a), n)
            ? inherit_primes(fraction_of(cx, &above, &below), a, a)
            : NULL;
    big_release(cx->ar, &above);
    big_release(cx->ar, &below);
    return r;
}

static bool power_stays_fraction(const exact *a, const big *n) {
    if (a->is_real || n->size > 1)
        return false;
    const double bits = fmax(big_log2(numerator_of(a)), big_log2(denominator_of(a)));
    return bits * (double)n->limbs[0] <= EXACT_FRACTION_DIGITS * LOG2_OF_TEN + 2;
}

/* |a|^b, with the sign that `negative` says, for an a that is not zero. */
static const exact *general_power(exact_context *cx, const exact *a, const exact *b,
                                  bool negative) {
    exact_steps s = {0};
    const exact *const base = exact_step(&s, exact_abs(cx, a));
    const exact *const r = base == NULL ? NULL : node_make(cx, OF_FUNCTION + REAL_POW, base, b);
    return exact_finish(&s, negative ? exact_negate(cx, exact_step(&s, r)) : r);
}

/* For n > 1, and an a that is not held as 0, 1 or -1. */
static const exact *natural_power(exact_context *cx, const exact *a, const big *n) {
    exact_view exponent;
    if (exact_as_integer(a) != NULL)
        return n->size > 1 ? fail(cx, "the exponent is too large")
                           : fraction_power(cx, a, n->limbs[0]);
    if (power_stays_fraction(a, n))
        return fraction_power(cx, a, n->limbs[0]);
    if (n->size == 1 && n->limbs[0] == 2)
        return exact_mul(cx, a, a);
    if (n->size == 1)
        return node_make(cx, OF_POWER, a, view_of_big(&exponent, n));
    int32_t sign;
    if (!exact_sign(cx, &sign, a))
        return NULL;
    return sign == 0 ? exact_keep(cx, exact_zero)
                     : general_power(cx, a, view_of_big(&exponent, n), sign < 0 && is_odd(n));
}

static const exact *integer_power(exact_context *cx, const exact *a, const big *n) {
    if (a == NULL)
        return NULL;
    if (n->size == 0 || is_word(a, 1) || (is_word(a, -1) && !is_odd(n)))
        return exact_keep(cx, exact_one);
    if (!n->negative)
        return big_is_unit(n) || is_zero(a) || is_word(a, -1) ? exact_keep(cx, a)
                                                              : natural_power(cx, a, n);
    const big magnitude = big_magnitude(n);
    const exact *const inverse = exact_div(cx, exact_one, a);
    const exact *const r = integer_power(cx, inverse, &magnitude);
    exact_release(inverse);
    return r;
}

/* a^b for a > 0, and a fraction b that is no integer. */
static const exact *fractional_power(exact_context *cx, const exact *a, const exact *b) {
    if (a == NULL)
        return NULL;
    const big *const degree = denominator_of(b);
    const exact *root = NULL;
    if (!a->is_real && !fraction_root(cx, &root, a, degree))
        return NULL;
    const bool is_root = big_is_unit(numerator_of(b));
    if (root == NULL && !(is_root && degree->size == 1 && degree->limbs[0] == 2))
        return mark_irrational(node_make(cx, OF_FUNCTION + REAL_POW, a, b),
                               !a->is_real || (is_root && is_irrational(a)));
    if (root == NULL)
        root = exact_sqrt(cx, a);
    const exact *const r = integer_power(cx, root, numerator_of(b));
    exact_release(root);
    return r;
}

static const exact *power_of_negative(exact_context *cx, const exact *a, const exact *b) {
    exact_steps s = {0};
    if (!b->is_real && is_odd(denominator_of(b))) {
        const exact *const r = fractional_power(cx, exact_step(&s, exact_negate(cx, a)), b);
        return exact_finish(&s, is_odd(numerator_of(b)) ? exact_negate(cx, exact_step(&s, r)) : r);
    }
    num n = {0};
    num_view view;
    bool is_integer;
    const exact *r = NULL;
    if (exact_settle_integer(cx, &n, &is_integer, b))
        r = is_integer ? integer_power(cx, a, num_coefficient(&view, &n))
                       : fail(cx, "a power of a negative number is real only if the exponent is a "
                                  "fraction with an odd denominator");
    num_free(&n);
    return r;
}

static const exact *power_of_zero(exact_context *cx, const exact *b) {
    int32_t sign;
    if (!exact_sign(cx, &sign, b))
        return NULL;
    return sign < 0 ? fail(cx, "divide by zero: 0 to a negative power")
                    : exact_keep(cx, sign == 0 ? exact_one : exact_zero);
}

static bool is_e(const exact *a) {
    return is_made_by(a, OF_FUNCTION + REAL_EXP) && is_word(node_of(a)->operands[0], 1);
}

const exact *exact_pow(exact_context *cx, const exact *a, const exact *b) {
    if (a == NULL || b == NULL)
        return NULL;
    if (is_zero(a))
        return power_of_zero(cx, b);
    if (is_e(a))
        return exact_exp(cx, b);
    if (exact_as_integer(b) != NULL)
        return integer_power(cx, a, numerator_of(b));
    int32_t sign;
    if (!exact_sign(cx, &sign, a))
        return NULL;
    if (sign <= 0)
        return sign == 0 ? power_of_zero(cx, b) : power_of_negative(cx, a, b);
    if (is_word(a, 1))
        return exact_keep(cx, a);
    return b->is_real ? general_power(cx, a, b, false) : fractional_power(cx, a, b);
}

/* ---- Logarithms to any base ---- */

/* Sets *r to the logarithm of one fraction to the base of another if that is a fraction with a
 * small denominator, and otherwise to NULL. If a = b^r, the longer part of a is |r| times as long
 * as that of b, which leaves one r to try. */
static bool fraction_log(exact_context *cx, const exact **r, const exact *a, const exact *b) {
    enum { MOST_DENOMINATOR = 12 };
    const double a_up = big_log2(numerator_of(a)), a_down = big_log2(denominator_of(a));
    const double b_up = big_log2(numerator_of(b)), b_down = big_log2(denominator_of(b));
    const double size = fmax(a_up, a_down) / fmax(b_up, b_down);
    const double ratio = (a_up < a_down) == (b_up < b_down) ? size : -size;
    *r = NULL;
    for (int64_t below = 1; below <= MOST_DENOMINATOR; below++) {
        const double above = ratio * (double)below;
        if (fabs(above - round(above)) > fabs(above) * 0x1p-40)
            continue;
        exact_steps s = {0};
        const exact *const guess = exact_step(&s, fraction_of_words(cx, llround(above), below));
        const exact *const power = exact_step(&s, exact_pow(cx, b, guess));
        int32_t order = 1;
        const bool ok = power != NULL && (power->is_real || exact_compare(cx, &order, power, a));
        *r = exact_finish(&s, ok && order == 0 ? exact_retain(guess) : NULL);
        return ok;
    }
    return true;
}

static bool check_positive(exact_context *cx, const char *name, const exact *a) {
    int32_t sign;
    return exact_sign(cx, &sign, a) &&
           (sign > 0 || exact_refuse(cx, name, real_domain_rule(DOMAIN_POSITIVE), a));
}

const exact *exact_log(exact_context *cx, const exact *a, const exact *b) {
    int32_t order;
    if (!check_positive(cx, "x", a) || !check_positive(cx, "b", b) ||
        !exact_compare(cx, &order, b, exact_one) ||
        (order == 0 && !exact_refuse(cx, "b", real_domain_rule(DOMAIN_NOT_ONE), b)))
        return NULL;
    const exact *r = NULL;
    if (!a->is_real && !b->is_real && (!fraction_log(cx, &r, a, b) || r != NULL))
        return r;
    exact_steps s = {0};
    const exact *const above = exact_step(&s, exact_ln(cx, a));
    return exact_finish(&s, above == NULL ? NULL
                                          : exact_div(cx, above, exact_step(&s, exact_ln(cx, b))));
}
