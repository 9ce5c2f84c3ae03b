/* Arithmetic on fractions in lowest terms. Common factors are sought among the operands, where they
 * are short, and not in the result (Knuth, The Art of Computer Programming, 4.5.1). */
#include "decimal/small.h"
#include "exact/internal.h"
#include "theory/gcd.h"

/* ---- The primes of a denominator ----
 *
 * A loop over decimals makes long denominators out of a few primes, such as 2 and 5. Knowing those
 * turns a gcd of two long numbers into two remainders by a word. */

/* A multiple of every prime in a or b, or 0 if that overflows or either is 0. */
static dot_limb join_primes(dot_limb a, dot_limb b) {
    const dot_limb lesser = a < b ? a : b;
    dot_limb rest = a < b ? b : a, both;
    if (lesser == 0)
        return 0;
    for (dot_limb shared = lesser; (shared = mpn_gcd_1(&rest, 1, shared)) > 1;)
        rest /= shared;
    return __builtin_mul_overflow(lesser, rest, &both) ? 0 : both;
}

const exact *inherit_primes(const exact *made, const exact *x, const exact *y) {
    if (made != NULL && !made->is_real && denominator_of(made)->size > 1)
        ((exact_fraction *)made)->primes = join_primes(primes_of(x), primes_of(y));
    return made;
}

/* gcd(a, b), where every prime of b divides `primes`; or 0 if it is too large to find this way.
 * It takes the gcd of a, b and the highest power of `primes` that fits a word. If the result also
 * divides the next lower power, then that power cut no prime short, and the result is the answer.
 */
static dot_limb gcd_by_primes(const big *a, const big *b, dot_limb primes) {
    dot_limb power = primes;
    for (dot_limb higher; !__builtin_mul_overflow(power, primes, &higher);)
        power = higher;
    dot_limb shared = mpn_gcd_1(a->limbs, (mp_size_t)a->size, power);
    if (shared > 1)
        shared = mpn_gcd_1(b->limbs, (mp_size_t)b->size, shared);
    return power / primes % shared == 0 ? shared : 0;
}

/* ---- Sums and products ---- */

/* Each of these gives NULL after a failure or for a NULL operand. Otherwise it gives `spare`, or an
 * operand if that is the answer already. */

/* `primes` is 0, or a multiple of every prime in b. */
static const big *common_factor(arith *ar, big *spare, const big *a, const big *b,
                                dot_limb primes) {
    if (a == NULL || b == NULL)
        return NULL;
    if (big_is_unit(a) || big_is_unit(b))
        return denominator_of(exact_one);
    const dot_limb shared =
        primes > 1 && a->size > 1 && b->size > 1 ? gcd_by_primes(a, b, primes) : 0;
    if (shared != 0)
        return big_set_limb(ar, spare, shared) ? spare : NULL;
    const big longer = big_magnitude(a->size < b->size ? b : a);
    const big shorter = big_magnitude(a->size < b->size ? a : b);
    return gcd_of(ar, spare, &longer, &shorter) ? spare : NULL;
}

static const big *without(arith *ar, big *spare, const big *a, const big *factor) {
    if (a == NULL || factor == NULL)
        return NULL;
    return big_is_unit(factor) ? a : big_divide_exactly(ar, spare, a, factor) ? spare : NULL;
}

static const big *times(arith *ar, big *spare, const big *a, const big *b) {
    if (a == NULL || b == NULL)
        return NULL;
    if (big_is_unit(b) && !b->negative)
        return a;
    if (big_is_unit(a) && !a->negative)
        return b;
    return big_mul(ar, spare, a, b) ? spare : NULL;
}

/* The sum or product of x and y, from its parts. */
static const exact *from_parts(exact_context *cx, const exact *x, const exact *y,
                               const big *numerator, const big *denominator) {
    return numerator == NULL || denominator == NULL
               ? NULL
               : inherit_primes(fraction_of(cx, numerator, denominator), x, y);
}

/* With g = gcd(b, d), a/b + c/d = t / (b d/g), where t = a d/g + c b/g. Only a factor of g can
 * divide both. */
const exact *fraction_add(exact_context *cx, const exact *x, const exact *y, bool subtract) {
    if (!need_workspace(cx))
        return NULL;
    arith *const ar = cx->ar;
    big *const s = cx->workspace->spares;
    const big *const b = denominator_of(x), *const d = denominator_of(y);
    const big *const g = common_factor(ar, &s[0], b, d, 0);
    const big *const b_rest = without(ar, &s[1], b, g), *const d_rest = without(ar, &s[2], d, g);
    const big *const left = times(ar, &s[3], numerator_of(x), d_rest);
    const big *const right = times(ar, &s[4], numerator_of(y), b_rest);
    big *const t = &s[5];
    if (left == NULL || right == NULL || !(subtract ? big_sub : big_add)(ar, t, left, right))
        return NULL;
    if (t->size == 0)
        return integer_of(cx, t);
    const big *const shared =
        common_factor(ar, &s[3], t, g, primes_of(x) != 0 ? primes_of(x) : primes_of(y));
    const big *const numerator = without(ar, &s[4], t, shared);
    if (numerator == NULL)
        return NULL;
    if (big_is_unit(shared))
        return from_parts(cx, x, y, numerator,
                          b->size < d->size ? times(ar, &s[0], d, b_rest)
                                            : times(ar, &s[0], b, d_rest));
    return from_parts(cx, x, y, numerator,
                      b->size < d->size ? times(ar, &s[5], d_rest, without(ar, &s[0], b, shared))
                                        : times(ar, &s[5], b_rest, without(ar, &s[0], d, shared)));
}

const exact *fraction_mul(exact_context *cx, const exact *x, const exact *y) {
    if (is_zero(x) || is_zero(y))
        return exact_keep(cx, exact_zero);
    if (!need_workspace(cx))
        return NULL;
    arith *const ar = cx->ar;
    big *const s = cx->workspace->spares;
    const big *const a = numerator_of(x), *const b = denominator_of(x);
    const big *const c = numerator_of(y), *const d = denominator_of(y);
    if (x == y)
        return from_parts(cx, x, y, times(ar, &s[0], a, a), times(ar, &s[1], b, b));
    const big *const g = common_factor(ar, &s[0], a, d, primes_of(y));
    const big *const h = common_factor(ar, &s[1], c, b, primes_of(x));
    const big *const numerator =
        times(ar, &s[4], without(ar, &s[2], a, g), without(ar, &s[3], c, h));
    /* The numerator may be in any of three spares, so those of h and then g serve again. */
    const big *const b_rest = without(ar, &s[5], b, h);
    return from_parts(cx, x, y, numerator, times(ar, &s[0], b_rest, without(ar, &s[1], d, g)));
}

/* ---- The rest ---- */

const exact *fraction_inverse(exact_view *view, const exact *a) {
    view->fraction = (exact_fraction){.numerator = *denominator_of(a),
                                      .denominator = big_magnitude(numerator_of(a))};
    view->fraction.numerator.negative = numerator_of(a)->negative;
    return &view->fraction.head;
}

bool fraction_compare(exact_context *cx, int32_t *order, const exact *a, const exact *b) {
    if (!need_workspace(cx))
        return false;
    big *const s = cx->workspace->spares;
    const big *const left = times(cx->ar, &s[0], numerator_of(a), denominator_of(b));
    const big *const right = times(cx->ar, &s[1], numerator_of(b), denominator_of(a));
    if (left == NULL || right == NULL)
        return false;
    const int difference = big_compare(left, right);
    *order = (difference > 0) - (difference < 0);
    return true;
}

const exact *fraction_of_words(exact_context *cx, int64_t numerator, int64_t denominator) {
    exact_view above, below, inverse;
    return fraction_mul(cx, exact_view_of_word(&above, numerator),
                        fraction_inverse(&inverse, exact_view_of_word(&below, denominator)));
}

const exact *exact_of_num(exact_context *cx, const num *a) {
    exact_view coefficient, ten, places;
    const exact *const whole = view_of_big(&coefficient, num_coefficient(&coefficient.integer, a));
    if (num_scale(a) == 0 || num_is_zero(a))
        return exact_keep(cx, whole);
    if (a->shape <= WORD_DIGITS)
        return fraction_of_words(cx, a->low, (int64_t)powers_of_ten[num_scale(a)]);
    /* A long run of places that the coefficient cannot cancel is never written out. */
    const bool may_cancel =
        num_scale(a) <= 4 * (EXACT_FRACTION_DIGITS + big_bits(numerator_of(whole)));
    const int64_t scale = num_scale(a);
    const exact *const unit = exact_pow(cx, exact_view_of_word(&ten, 10),
                                        exact_view_of_word(&places, may_cancel ? scale : -scale));
    const exact *const r = (may_cancel ? exact_div : exact_mul)(cx, whole, unit);
    exact_release(unit);
    exact_view inverse;
    const exact *const tenth = fraction_inverse(&inverse, exact_view_of_word(&ten, 10));
    return inherit_primes(r, tenth, tenth);
}
