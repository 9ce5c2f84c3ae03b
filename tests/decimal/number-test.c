/* bc's numbers against exact rationals. */
#include "exact.h"

#include <stdlib.h>
#include <string.h>

static exact a, b, expected;
static num x, y, result; /* kept from round to round, with their buffers */

static uint32_t greater(uint32_t m, uint32_t n) {
    return m > n ? m : n;
}

static uint32_t lesser(uint64_t m, uint32_t n) {
    return m < n ? m : n;
}

/* ---- bc's rules. Each sets `expected` from a and b, or is false where bc has an error. ---- */

typedef bool rule(uint32_t scale);

static bool cut_to(uint32_t places) {
    exact_round(&expected, places, NUM_CUT);
    return true;
}

static bool sum_rule(uint32_t scale) {
    (void)scale;
    mpq_add(expected.value, a.value, b.value);
    return cut_to(greater(a.scale, b.scale));
}

static bool difference_rule(uint32_t scale) {
    (void)scale;
    mpq_sub(expected.value, a.value, b.value);
    return cut_to(greater(a.scale, b.scale));
}

static bool product_rule(uint32_t scale) {
    mpq_mul(expected.value, a.value, b.value);
    return cut_to(lesser(a.scale + b.scale, greater(scale, greater(a.scale, b.scale))));
}

static bool quotient_rule(uint32_t scale) {
    if (mpq_sgn(b.value) == 0)
        return false;
    mpq_div(expected.value, a.value, b.value);
    return cut_to(scale);
}

static bool remainder_rule(uint32_t scale) {
    if (!quotient_rule(scale))
        return false;
    mpq_mul(expected.value, expected.value, b.value);
    mpq_sub(expected.value, a.value, expected.value);
    return cut_to(greater(scale + b.scale, a.scale));
}

static int64_t whole_part(const exact *of) {
    mpz_t whole;
    mpz_init(whole);
    mpz_set_q(whole, of->value);
    const int64_t limit = mpz_sgn(whole) < 0 ? INT64_MIN : INT64_MAX;
    const int64_t word = mpz_fits_slong_p(whole) ? mpz_get_si(whole) : limit;
    mpz_clear(whole);
    return word;
}

static bool power_rule(uint32_t scale) {
    const int64_t n = whole_part(&b);
    if (n < 0 && mpq_sgn(a.value) == 0)
        return false;
    mpz_pow_ui(mpq_numref(expected.value), mpq_numref(a.value), llabs(n));
    mpz_pow_ui(mpq_denref(expected.value), mpq_denref(a.value), llabs(n));
    if (n < 0)
        mpq_inv(expected.value, expected.value);
    return cut_to(n < 0 ? scale : lesser((uint64_t)n * a.scale, greater(scale, a.scale)));
}

static bool root_rule(uint32_t scale) {
    if (mpq_sgn(a.value) < 0)
        return false;
    const bool is_plain = mpq_sgn(a.value) == 0 || mpq_cmp_ui(a.value, 1, 1) == 0;
    const uint32_t places = is_plain ? 0 : greater(scale, a.scale);
    mpq_set(expected.value, a.value);
    scale_by(expected.value, 100, places);
    mpz_t root;
    mpz_init(root);
    mpz_sqrt(root, mpq_numref(expected.value));
    exact_set(&expected, root, places);
    mpz_clear(root);
    return true;
}

static bool negation_rule(uint32_t scale) {
    (void)scale;
    mpq_neg(expected.value, a.value);
    return cut_to(a.scale);
}

/* The rounding and the shift are drawn from the scale. */
static num_rounding rounding_for(uint32_t scale) {
    return (scale + a.scale + b.scale) % (NUM_CEILING + 1);
}

static bool rounding_rule(uint32_t scale) {
    mpq_set(expected.value, a.value);
    exact_round(&expected, scale, rounding_for(scale));
    return true;
}

static bool shift_rule(uint32_t scale) {
    const int64_t digits = (int64_t)scale - b.scale;
    mpq_set(expected.value, a.value);
    scale_by(expected.value, 10, digits);
    return cut_to(digits < a.scale ? a.scale - digits : 0);
}

/* ---- The operations, in one shape ---- */

typedef bool operation(arith *ar, num *r, const num *m, const num *n, uint32_t scale);

#define OPERATION(name, call)                                                         \
    static bool name(arith *ar, num *r, const num *m, const num *n, uint32_t scale) { \
        (void)n;                                                                      \
        (void)scale;                                                                  \
        return call;                                                                  \
    }

OPERATION(add, num_add(ar, r, m, n))
OPERATION(subtract, num_sub(ar, r, m, n))
OPERATION(root, num_sqrt(ar, r, m, scale))
OPERATION(negate, num_negate(ar, r, m))
OPERATION(round_off, num_to_places(ar, r, m, scale, rounding_for(scale)))
OPERATION(shift, num_shift(ar, r, m, (int64_t)scale - b.scale))

/* With the result apart, over each operand, and over both where they are one. Whatever is not the
 * result, and everything after an error, must keep its value. */
static void check(operation *operate, rule *ruling, uint32_t scale) {
    const bool is_defined = ruling(scale);
    const bool are_one = a.scale == b.scale && mpq_equal(a.value, b.value);
    enum { TARGETS = 3 };
    num *const second = are_one ? &x : &y, *const targets[TARGETS] = {&result, &x, second};
    for (size_t i = 0; i < TARGETS; i++) {
        load(&x, &a);
        load(second, &b);
        num *const changed = is_defined ? targets[i] : NULL;
        if (operate(&test_arith, targets[i], &x, second, scale) != is_defined ||
            (is_defined && !matches(changed, &expected)) || (changed != &x && !matches(&x, &a)) ||
            (changed != second && !matches(second, &b))) {
            show("a =", &a);
            show("b =", &b);
            fail_msg("at scale %u, with target %zu", scale, i);
        }
    }
    if (random_below(16) == 0)
        num_free(targets[random_below(TARGETS)]);
}

/* b is often a, or a multiple of it, or nearly. */
static void draw_operands(void) {
    random_exact(&a);
    random_exact(&b);
    const uint64_t kind = random_below(12);
    if (kind == 0)
        mpq_mul(a.value, a.value, b.value);
    if (kind == 0)
        exact_round(&a, random_below(2) ? a.scale + b.scale : a.scale, NUM_AWAY);
    if (kind == 1 || kind == 2)
        mpq_set(b.value, a.value);
    if (kind == 1 || kind == 2)
        exact_round(&b, kind == 1 ? a.scale : b.scale, random_below(NUM_CEILING + 1));
}

typedef struct law {
    operation *operate;
    rule *ruling;
} law;

static void obeys(void **state) {
    const law *const l = *state;
    for (size_t i = rounds(15000); i > 0; i--) {
        draw_operands();
        check(l->operate, l->ruling, random_scale());
    }
}

static void set_exponent(int64_t magnitude) {
    mpq_set_si(b.value, (random_below(3) ? 10 : -10) * magnitude + (int64_t)random_below(2), 10);
    mpq_canonicalize(b.value);
    exact_round(&b, random_below(4) ? 0 : 25, NUM_CUT);
}

static void short_powers(void **state) {
    (void)state;
    for (size_t i = rounds(4000); i > 0; i--) {
        random_exact(&a);
        set_exponent((int64_t)random_size(mpz_size(mpq_numref(a.value)) > 2 ? 6 : 130) - 1);
        check(num_pow, power_rule, random_scale());
    }
}

/* Bases near 1, and exact ones such as 2.000, whose powers are far longer than the result. */
static void bracketed_powers(void **state) {
    (void)state;
    mpz_t n;
    mpz_init(n);
    for (size_t i = rounds(600); i > 0; i--) {
        const uint32_t places = 1 + random_below(40);
        mpz_ui_pow_ui(n, 10, places - 1);
        mpz_mul_ui(n, n, random_below(4) ? 10 : 1 + random_below(25));
        (random_below(2) ? mpz_add_ui : mpz_sub_ui)(n, n, random_size(1 << 20) / 2);
        if (random_below(4) == 0)
            mpz_neg(n, n);
        exact_set(&a, n, places);
        set_exponent(20 + (int64_t)random_size(3000));
        check(num_pow, power_rule, random_scale());
    }
    mpz_clear(n);
}

static int32_t sign(int32_t order) {
    return (order > 0) - (order < 0);
}

static void questions(void **state) {
    (void)state;
    arith *const ar = &test_arith;
    big whole = {0};
    mpz_t n;
    mpz_init(n);
    for (size_t i = rounds(20000); i > 0; i--) {
        draw_operands();
        load(&x, &a);
        load(&y, &b);
        int32_t order = 0;
        int64_t word = 0;
        uint64_t length = 0;
        bool is_integer = false;
        assert_true(num_compare(ar, &order, &x, &y) && num_to_int64(ar, &word, &x) &&
                    num_length(ar, &length, &x) && num_is_integer(ar, &is_integer, &x) &&
                    num_integer_part(ar, &whole, &x) && num_copy(ar, &result, &x));
        assert_true(matches(&result, &a));
        assert_int_equal(sign(order), sign(mpq_cmp(a.value, b.value)));
        assert_int_equal(num_is_negative(&x) ? -1 : !num_is_zero(&x), mpq_sgn(a.value));
        assert_int_equal(word, whole_part(&a));
        assert_int_equal(is_integer, mpz_cmp_ui(mpq_denref(a.value), 1) == 0);
        mpz_set_q(n, a.value);
        assert_value(&whole, n);
        exact_coefficient(n, &a);
        char *const digits = mpz_get_str(NULL, 10, n);
        assert_int_equal(length, greater(strlen(digits) - (mpz_sgn(n) < 0), a.scale));
        free(digits);
    }
    mpz_clear(n);
    big_free(&whole);
}

#define LAW(operate, ruling)                      \
    {                                             \
#ruling, obeys, .initial_state = &(law) { \
            operate, ruling                       \
        }                                         \
    }

int main(void) {
    const struct CMUnitTest tests[] = {LAW(add, sum_rule),
                                       LAW(subtract, difference_rule),
                                       LAW(num_mul, product_rule),
                                       LAW(num_div, quotient_rule),
                                       LAW(num_mod, remainder_rule),
                                       LAW(root, root_rule),
                                       LAW(negate, negation_rule),
                                       LAW(round_off, rounding_rule),
                                       LAW(shift, shift_rule),
                                       cmocka_unit_test(short_powers),
                                       cmocka_unit_test(bracketed_powers),
                                       cmocka_unit_test(questions)};
    exact_init(&a);
    exact_init(&b);
    exact_init(&expected);
    const int failures = cmocka_run_group_tests(tests, start_tests, end_tests);
    exact_clear(&a);
    exact_clear(&b);
    exact_clear(&expected);
    num_free(&x);
    num_free(&y);
    num_free(&result);
    return failures;
}
