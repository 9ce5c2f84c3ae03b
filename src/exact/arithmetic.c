/* The four operations on any numbers. A real is seen as offset + factor * core, with fractions for
 * the first two, and like cores are gathered. So x - x, (1 + x) - 1 and sqrt(2) * sqrt(8) come out
 * without a digit being computed. */
#include "exact/internal.h"

/* The fraction in such a node, if it is short; otherwise NULL. */
static const exact *short_part(const exact *a, operation_kind kind) {
    return is_made_by(a, kind) && is_short_fraction(node_of(a)->operands[0])
               ? node_of(a)->operands[0]
               : NULL;
}

static parts factor_and_core(const exact *a) {
    const exact *const factor = short_part(a, OF_MULTIPLE);
    return factor != NULL ? (parts){exact_zero, factor, node_of(a)->operands[1]}
                          : (parts){exact_zero, exact_one, a};
}

parts parts_of(const exact *a) {
    const exact *const offset = short_part(a, OF_OFFSET);
    if (offset == NULL)
        return factor_and_core(a);
    parts p = factor_and_core(node_of(a)->operands[1]);
    p.offset = offset;
    return p;
}

bool are_alike(const exact *a, const exact *b, uint32_t depth) {
    if (a == b)
        return true;
    if (a == NULL || b == NULL || a->is_real != b->is_real)
        return false;
    if (!a->is_real)
        return big_compare(numerator_of(a), numerator_of(b)) == 0 &&
               big_compare(denominator_of(a), denominator_of(b)) == 0;
    const node *const m = node_of(a), *const n = node_of(b);
    return depth > 0 && m->operation == n->operation &&
           are_alike(m->operands[0], n->operands[0], depth - 1) &&
           are_alike(m->operands[1], n->operands[1], depth - 1);
}

static bool have_one_core(parts a, parts b) {
    return are_alike(a.core, b.core, ALIKE_DEPTH);
}

/* ---- A fraction and a real ---- */

/* Their sum or their product, as `kind` says. */
static const exact *join(exact_context *cx, operation_kind kind, const exact *fraction,
                         const exact *real) {
    if (fraction == NULL)
        return NULL;
    const int64_t changes_nothing = kind == OF_MULTIPLE ? 1 : 0;
    if (is_word(fraction, changes_nothing))
        return exact_retain(real);
    if (is_zero(fraction))
        return exact_keep(cx, fraction);
    return mark_irrational(node_make(cx, kind, fraction, real), is_irrational(real));
}

/* The same, merged with the real's own offset or factor. */
static const exact *merge(exact_context *cx, operation_kind kind, const exact *fraction,
                          const exact *real) {
    const exact *const own = is_short_fraction(fraction) ? short_part(real, kind) : NULL;
    if (own == NULL)
        return join(cx, kind, fraction, real);
    const exact *const both = (kind == OF_OFFSET ? exact_add : exact_mul)(cx, fraction, own);
    const exact *const r = join(cx, kind, both, node_of(real)->operands[1]);
    exact_release(both);
    return r;
}

/* ---- Sums ---- */

/* If a was made as b + c, c + b or b - c, gives c; otherwise NULL. This lets x + tiny be compared
 * with x, however tiny that is. */
static const exact *change_from(const exact *a, const exact *b) {
    const bool is_sum = is_made_by(a, OF_SUM);
    if (!is_sum && !is_made_by(a, OF_DIFFERENCE))
        return NULL;
    const exact *const *const terms = node_of(a)->operands;
    return are_alike(terms[0], b, ALIKE_DEPTH)             ? terms[1]
           : is_sum && are_alike(terms[1], b, ALIKE_DEPTH) ? terms[0]
                                                           : NULL;
}

static const exact *subtract_unlike(exact_context *cx, const exact *a, const exact *b) {
    const exact *change = change_from(a, b);
    if (change != NULL)
        return is_made_by(a, OF_SUM) ? exact_retain(change) : exact_negate(cx, change);
    change = change_from(b, a);
    if (change != NULL)
        return is_made_by(b, OF_SUM) ? exact_negate(cx, change) : exact_retain(change);
    return node_make(cx, OF_DIFFERENCE, a, b);
}

static const exact *add_reals(exact_context *cx, const exact *a, const exact *b, bool subtract) {
    const parts p = parts_of(a), q = parts_of(b);
    if (!have_one_core(p, q))
        return subtract ? subtract_unlike(cx, a, b) : node_make(cx, OF_SUM, a, b);
    exact_steps s = {0};
    const exact *const offset = exact_step(&s, fraction_add(cx, p.offset, q.offset, subtract));
    const exact *const factor = exact_step(&s, fraction_add(cx, p.factor, q.factor, subtract));
    return exact_finish(&s, exact_add(cx, offset, exact_step(&s, exact_mul(cx, factor, p.core))));
}

const exact *exact_add(exact_context *cx, const exact *a, const exact *b) {
    if (a == NULL || b == NULL)
        return NULL;
    if (a->is_real == b->is_real)
        return (a->is_real ? add_reals : fraction_add)(cx, a, b, false);
    return a->is_real ? merge(cx, OF_OFFSET, b, a) : merge(cx, OF_OFFSET, a, b);
}

const exact *exact_sub(exact_context *cx, const exact *a, const exact *b) {
    if (a == NULL || b == NULL)
        return NULL;
    if (a->is_real == b->is_real)
        return (a->is_real ? add_reals : fraction_add)(cx, a, b, true);
    const exact *const negated = exact_negate(cx, b), *const r = exact_add(cx, a, negated);
    exact_release(negated);
    return r;
}

const exact *exact_negate(exact_context *cx, const exact *a) {
    if (a == NULL)
        return NULL;
    if (!a->is_real) {
        big numerator = *numerator_of(a);
        big_negate(&numerator);
        return inherit_primes(fraction_of(cx, &numerator, denominator_of(a)), a, a);
    }
    exact_view minus_one;
    const exact *const offset = short_part(a, OF_OFFSET);
    if (offset == NULL)
        return merge(cx, OF_MULTIPLE, exact_view_of_word(&minus_one, -1), a);
    const exact *const rest =
        merge(cx, OF_MULTIPLE, exact_view_of_word(&minus_one, -1), node_of(a)->operands[1]);
    const exact *const r = exact_sub(cx, rest, offset);
    exact_release(rest);
    return r;
}

/* The sign of a tiny value may take long to find, and a test against a tolerance does without it.
 */
const exact *exact_abs(exact_context *cx, const exact *a) {
    if (a == NULL)
        return NULL;
    const int32_t sign = plain_sign(a);
    if (sign == 0 && a->is_real)
        return mark_irrational(node_make(cx, OF_MAGNITUDE, a, NULL), is_irrational(a));
    return sign < 0 ? exact_negate(cx, a) : exact_keep(cx, a);
}

/* ---- Products ---- */

/* The product or the quotient of two reals. */
static const exact *multiply_reals(exact_context *cx, const exact *a, const exact *b, bool divide) {
    exact_binary *const combine = divide ? exact_div : exact_mul;
    const parts p = factor_and_core(a), q = factor_and_core(b);
    const exact *const x = short_part(p.core, OF_SQRT), *const y = short_part(q.core, OF_SQRT);
    exact_steps s = {0};
    const exact *core;
    if ((divide || is_made_by(p.core, OF_SQRT)) && have_one_core(p, q)) {
        core = divide ? exact_one : node_of(p.core)->operands[0];
    } else if (x != NULL && y != NULL) {
        const exact *const square = exact_step(&s, combine(cx, x, y));
        core = square == NULL ? NULL : exact_step(&s, exact_sqrt(cx, square));
    } else {
        return node_make(cx, divide ? OF_QUOTIENT : OF_PRODUCT, a, b);
    }
    return exact_finish(&s, exact_mul(cx, exact_step(&s, combine(cx, p.factor, q.factor)), core));
}

const exact *exact_mul(exact_context *cx, const exact *a, const exact *b) {
    if (a == NULL || b == NULL)
        return NULL;
    if (a->is_real == b->is_real)
        return a->is_real ? multiply_reals(cx, a, b, false) : fraction_mul(cx, a, b);
    return a->is_real ? merge(cx, OF_MULTIPLE, b, a) : merge(cx, OF_MULTIPLE, a, b);
}

static bool check_divisor(exact_context *cx, const exact *b, const char *verb) {
    int32_t sign;
    return exact_sign(cx, &sign, b) &&
           (sign != 0 || fault_raise(&cx->ar->fault, "%s by zero", verb));
}

const exact *exact_div(exact_context *cx, const exact *a, const exact *b) {
    if (a == NULL || !check_divisor(cx, b, "divide"))
        return NULL;
    exact_view inverse;
    if (!b->is_real)
        return exact_mul(cx, a, fraction_inverse(&inverse, b));
    if (a->is_real)
        return multiply_reals(cx, a, b, true);
    return is_zero(a) ? exact_keep(cx, a)
                      : mark_irrational(node_make(cx, OF_QUOTIENT, a, b), is_irrational(b));
}

/* ---- Floor division ---- */

static bool floor_of_fractions(exact_context *cx, big *r, const exact *a, const exact *inverse) {
    big above = {0}, below = {0};
    const bool ok = big_mul(cx->ar, &above, numerator_of(a), numerator_of(inverse)) &&
                    big_mul(cx->ar, &below, denominator_of(a), denominator_of(inverse)) &&
                    round_ratio(cx, r, NULL, &above, &below, NUM_FLOOR);
    big_release(cx->ar, &above);
    big_release(cx->ar, &below);
    return ok;
}

const exact *exact_quotient(exact_context *cx, const exact *a, const exact *b) {
    if (a == NULL || !check_divisor(cx, b, "divide"))
        return NULL;
    big whole = {0};
    bool ok;
    if (a->is_real || b->is_real) {
        const exact *const ratio = exact_div(cx, a, b);
        ok = ratio != NULL && round_shifted(cx, &whole, NULL, ratio, 10, 0, NUM_FLOOR);
        exact_release(ratio);
    } else {
        exact_view inverse;
        ok = floor_of_fractions(cx, &whole, a, fraction_inverse(&inverse, b));
    }
    const exact *const r = ok ? integer_of(cx, &whole) : NULL;
    big_release(cx->ar, &whole);
    return r;
}

const exact *exact_remainder(exact_context *cx, const exact *a, const exact *b) {
    if (a == NULL || !check_divisor(cx, b, "modulo"))
        return NULL;
    exact_steps s = {0};
    const exact *const whole = exact_step(&s, exact_quotient(cx, a, b));
    return exact_finish(&s, exact_sub(cx, a, exact_step(&s, exact_mul(cx, whole, b))));
}
