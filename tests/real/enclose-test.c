/* Balls and the functions on them, against MPFR at a higher precision. Each ball must hold the true
 * value, and be about as narrow as was asked. */
#include "tests/support/support.h"

#include "real/by_mpfr.h"
#include "real/methods/method.h"

static arith *const ar = &test_arith;

enum { ORACLE_GUARD = 400 };

/* ---- Balls and MPFR ---- */

static void init_center(mpfr_ptr r, const ball *a) {
    mpz_t view;
    mpfr_init2(r, (mpfr_prec_t)big_bits(&a->mid) + 2);
    mpfr_set_z_2exp(r, big_as_mpz(view, &a->mid), a->exponent, MPFR_RNDN);
}

/* The midpoint, or a point next to either end. */
static void init_member(mpfr_ptr r, const ball *a) {
    init_center(r, a);
    if (ball_is_exact(a))
        return;
    mpfr_t offset;
    mpfr_init2(offset, 60);
    mpfr_set_d(offset, a->radius.fraction * 0.99999 * ((double)random_below(3) - 1), MPFR_RNDN);
    mpfr_mul_2si(offset, offset, a->radius.exponent, MPFR_RNDN);
    mpfr_prec_round(
        r,
        mpfr_get_prec(r) + 100 +
            (a->mid.size > 0 ? (mpfr_prec_t)magnitude_of(ball_top(a) - a->radius.exponent) : 0),
        MPFR_RNDN);
    mpfr_add(r, r, offset, MPFR_RNDN);
    mpfr_clear(offset);
}

static bool holds(const ball *a, mpfr_srcptr truth) {
    mpfr_t center, distance;
    init_center(center, a);
    mpfr_init2(distance, 53);
    mpfr_sub(distance, center, truth, MPFR_RNDZ);
    mpfr_mul_2si(distance, distance, -a->radius.exponent, MPFR_RNDZ);
    const bool is_inside = fabs(mpfr_get_d(distance, MPFR_RNDA)) <= a->radius.fraction;
    mpfr_clears(center, distance, NULL);
    return is_inside;
}

/* Below 2^top in magnitude and at least half that, often with long runs of like bits. */
static void random_center(ball *r, uint64_t bits, int64_t top) {
    mpz_t digits;
    mpz_init(digits);
    random_integer(digits, random_below(4) == 0 ? random_size(limbs_for(bits)) : limbs_for(bits));
    ball_set_zero(r);
    assert_true(big_set_mpz(ar, &r->mid, digits));
    r->exponent = top - (int64_t)big_bits(&r->mid);
    mpz_clear(digits);
}

static int64_t random_between(int64_t least, int64_t most) {
    return least + (int64_t)random_below((uint64_t)(most - least + 1));
}

/* Mostly near 0. */
static int64_t random_top(int64_t least, int64_t most) {
    return random_below(3) != 0 ? random_between(-2, most < 3 ? most : 3)
                                : random_between(least, most);
}

static void maybe_blur(ball *a, uint64_t bits) {
    if (random_below(2) == 0)
        ball_widen(a, bound_of(1 + (double)random_below(100),
                               ball_top(a) - random_between(2, (int64_t)bits + 80)));
}

/* ---- Each method by itself ---- */

static void assert_good(const char *name, const ball *r, mpfr_srcptr truth, int64_t wanted,
                        uint64_t bits) {
    enum { SLACK_BITS = 9 };
    if (!holds(r, truth) || !bound_is_under(r->radius, wanted + SLACK_BITS))
        fail_msg("%s at %llu bits is %s", name, (unsigned long long)bits,
                 holds(r, truth) ? "too wide" : "wrong");
}

static void check_method(const method *m, uint64_t bits) {
    ball *const hold = borrow_balls(ar, 1);
    ball x = {0}, y = {0}, r = {0}, second = {0};
    mpfr_t a, b, truth;
    mpfr_init2(truth, (mpfr_prec_t)bits + ORACLE_GUARD);
    random_center(&x, bits, random_top(-(int64_t)bits / 2, m->whole_bits));
    random_center(&y, bits, ball_top(&x) + random_top(-40, 40));
    init_center(a, &x);
    init_center(b, &y);

    assert_true(m->exp(ar, &r, &x, bits));
    mpfr_exp(truth, a, MPFR_RNDN);
    assert_good("exp", &r, truth, ball_top(&r) - (int64_t)bits, bits);

    assert_true(m->sin_cos(ar, &r, &second, &x, bits));
    mpfr_sin(truth, a, MPFR_RNDN);
    assert_good("sin", &r, truth, -(int64_t)bits, bits);
    mpfr_cos(truth, a, MPFR_RNDN);
    assert_good("cos", &second, truth, -(int64_t)bits, bits);

    mpfr_abs(a, a, MPFR_RNDN);
    mpfr_abs(b, b, MPFR_RNDN);
    assert_true(m->angle(ar, &r, &y, &x, bits));
    mpfr_atan2(truth, b, a, MPFR_RNDN);
    assert_good("angle", &r, truth, -(int64_t)bits, bits);

    x.mid.negative = false;
    x.exponent += random_top(-15, 15) - ball_top(&x);
    mpfr_set_exp(a, ball_top(&x));
    assert_true(m->log(ar, &r, &x, bits));
    mpfr_log(truth, a, MPFR_RNDN);
    assert_good("log", &r, truth, -(int64_t)bits, bits);

    mpfr_clears(a, b, truth, NULL);
    ball_free(&x);
    ball_free(&y);
    ball_free(&r);
    ball_free(&second);
    return_balls(ar, hold, true);
}

/* The precision rises, so that each length also meets a table that is only just long enough. */
static void lookups_at_every_length(void **state) {
    (void)state;
    for (uint64_t bits = 16; bits <= LOOKUP_BITS; bits++) {
        for (size_t i = 0; i < rounds(bits < 600 ? 12 : 1); i++)
            check_method(&by_lookup, bits);
    }
}

static void rotations_with_and_without_bursts(void **state) {
    (void)state;
    for (uint64_t bits = LOOKUP_BITS; bits < 150000; bits += bits / 3) {
        for (size_t i = 0; i < rounds(200000 / bits); i++)
            check_method(&by_rotation, bits + random_below(200));
    }
}

static void mpfr_as_a_method(void **state) {
    (void)state;
    for (size_t i = 0; i < rounds(200); i++)
        check_method(&by_mpfr, 16 + random_size(4000));
}

/* ---- The entry point ---- */

static int log_of_gamma(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding) {
    int sign;
    return mpfr_lgamma(r, &sign, x, rounding);
}

typedef struct subject {
    real_function f;
    const char *name;
    mpfr_unary *of_one;
    mpfr_binary *of_two;
    int64_t most_top;
    uint64_t most_bits;
} subject;

static const subject subjects[] = {
    {REAL_EXP, "exp", mpfr_exp, NULL, 50, 9000},
    {REAL_LOG, "log", mpfr_log, NULL, INT64_C(1) << 40, 9000},
    {REAL_LOG2, "log2", mpfr_log2, NULL, 900, 4000},
    {REAL_LOG10, "log10", mpfr_log10, NULL, 900, 4000},
    {REAL_SIN, "sin", mpfr_sin, NULL, 900, 9000},
    {REAL_COS, "cos", mpfr_cos, NULL, 900, 9000},
    {REAL_TAN, "tan", mpfr_tan, NULL, 90, 4000},
    {REAL_ASIN, "asin", mpfr_asin, NULL, 0, 4000},
    {REAL_ACOS, "acos", mpfr_acos, NULL, 0, 4000},
    {REAL_ATAN, "atan", mpfr_atan, NULL, 9000, 9000},
    {REAL_SINH, "sinh", mpfr_sinh, NULL, 40, 4000},
    {REAL_COSH, "cosh", mpfr_cosh, NULL, 40, 4000},
    {REAL_TANH, "tanh", mpfr_tanh, NULL, 9, 4000},
    {REAL_ASINH, "asinh", mpfr_asinh, NULL, 900, 4000},
    {REAL_ACOSH, "acosh", mpfr_acosh, NULL, 900, 4000},
    {REAL_ATANH, "atanh", mpfr_atanh, NULL, 0, 4000},
    {REAL_GAMMA, "gamma", mpfr_gamma, NULL, 20, 200},
    {REAL_LGAMMA, "lgamma", log_of_gamma, NULL, 20, 200},
    {REAL_ZETA, "zeta", mpfr_zeta, NULL, 9, 100},
    {REAL_ERF, "erf", mpfr_erf, NULL, 4, 400},
    {REAL_ERFC, "erfc", mpfr_erfc, NULL, 20, 400},
    {REAL_ATAN2, "atan2", NULL, mpfr_atan2, 900, 4000},
    {REAL_POW, "pow", NULL, mpfr_pow, 20, 4000},
};

static void apply(mpfr_ptr r, const subject *s, mpfr_srcptr x, mpfr_srcptr y) {
    if (s->of_one != NULL)
        s->of_one(r, x, MPFR_RNDN);
    else
        s->of_two(r, x, y, MPFR_RNDN);
}

/* Any argument in the domain: wide or narrow, huge or tiny. */
static void functions_hold_every_value_of_their_balls(void **state) {
    (void)state;
    ball x = {0}, y = {0}, r = {0};
    for (const subject *s = subjects; s < subjects + COUNT_OF(subjects); s++) {
        for (size_t checked = 0; checked < rounds(s->most_bits > 400 ? 400 : 60);) {
            const uint64_t bits = 16 + random_size(s->most_bits);
            random_center(&x, bits, random_top(-(int64_t)bits - 40, s->most_top));
            random_center(&y, bits, random_top(-(int64_t)bits - 40, s->most_top));
            maybe_blur(&x, bits);
            maybe_blur(&y, bits);
            mpfr_t a, b, truth;
            init_member(a, &x);
            init_member(b, &y);
            mpfr_init2(truth, 3 * (mpfr_prec_t)bits + ORACLE_GUARD);
            apply(truth, s, a, b);
            if (mpfr_number_p(truth) && (s->f != REAL_POW || mpfr_sgn(a) > 0)) {
                assert_true(real_enclose(ar, &r, s->f, &x, s->of_two != NULL ? &y : NULL, bits));
                if (!holds(&r, truth))
                    fail_msg("%s(%g) at %llu bits", s->name, ball_to_double(&x),
                             (unsigned long long)bits);
                checked += !ball_is_unknown(&r);
            }
            mpfr_clears(a, b, truth, NULL);
        }
    }
    ball_free(&x);
    ball_free(&y);
    ball_free(&r);
}

/* Gamma has a series of its own from 2,000 bits for a short fraction, and from 6,000 otherwise. */
static void long_gammas(void **state) {
    (void)state;
    ball x = {0}, r = {0};
    for (size_t i = 0; i < rounds(8); i++) {
        const bool is_short = i % 4 != 0, is_log = random_below(2) == 0;
        const uint64_t bits = is_short ? 2000 + random_below(500) : 6000;
        const dot_limb above = 2 * random_size(8000) + 1, below = 2 * (4 + random_size(50));
        const big u = big_view(&above, 1, random_below(2) == 0), v = big_view(&below, 1, false);
        assert_true(ball_set_fraction(ar, &x, &u, &v, bits + 80));
        x.ratio.denominator *= is_short;
        mpfr_t truth;
        mpfr_init2(truth, (mpfr_prec_t)bits + 2 * ORACLE_GUARD);
        mpfr_set_si(truth, u.negative ? -(long)above : (long)above, MPFR_RNDN);
        mpfr_div_ui(truth, truth, below, MPFR_RNDN);
        (is_log ? log_of_gamma : mpfr_gamma)(truth, truth, MPFR_RNDN);
        assert_true(real_enclose(ar, &r, is_log ? REAL_LGAMMA : REAL_GAMMA, &x, NULL, bits));
        const int64_t top = is_log ? (int64_t)positive_part(ball_top(&r)) : ball_top(&r);
        assert_good("gamma", &r, truth, top - (int64_t)bits, bits);
        mpfr_clear(truth);
    }
    ball_free(&x);
    ball_free(&r);
}

/* At the longer precisions these have series of their own, and powers have Newton's iteration. */
static void short_fractions(void **state) {
    (void)state;
    static const real_function chosen[] = {REAL_EXP, REAL_LOG,  REAL_SIN,
                                           REAL_COS, REAL_ATAN, REAL_POW};
    ball x[2] = {0}, r = {0};
    for (size_t i = 0; i < rounds(240); i++) {
        const subject *s = subjects;
        while (s->f != chosen[i % COUNT_OF(chosen)])
            s++;
        const uint64_t bits =
            random_below(4) == 0 ? 20000 + random_below(40000) : random_size(9000) + 16;
        mpfr_t a[2], truth;
        mpfr_inits2((mpfr_prec_t)bits + 2 * ORACLE_GUARD, a[0], a[1], truth, NULL);
        for (size_t j = 0; j < 2; j++) {
            const dot_limb above = random_size(300), below = random_size(300);
            const bool negative =
                s->f != REAL_LOG && (s->f != REAL_POW || j == 1) && random_below(2) == 0;
            const big u = big_view(&above, 1, negative), v = big_view(&below, 1, false);
            assert_true(ball_set_fraction(ar, &x[j], &u, &v, bits + 40));
            mpfr_set_si(a[j], negative ? -(long)above : (long)above, MPFR_RNDN);
            mpfr_div_ui(a[j], a[j], below, MPFR_RNDN);
        }
        apply(truth, s, a[0], a[1]);
        assert_true(real_enclose(ar, &r, s->f, x, s->of_two != NULL ? x + 1 : NULL, bits));
        assert_good(s->name, &r, truth, (int64_t)positive_part(ball_top(&r)) - (int64_t)bits, bits);
        mpfr_clears(a[0], a[1], truth, NULL);
    }
    ball_free(&x[0]);
    ball_free(&x[1]);
    ball_free(&r);
}

static void roots_of_any_degree(void **state) {
    (void)state;
    ball x = {0}, degree = {0}, r = {0};
    for (size_t i = 0; i < rounds(400); i++) {
        const uint64_t bits = 16 + random_size(20000), n = random_size(i % 2 == 0 ? 20 : INT64_MAX);
        random_center(&x, bits, random_top(-100000, 100000));
        x.mid.negative &= n % 2 == 1;
        mpfr_t a, truth;
        init_center(a, &x);
        mpfr_init2(truth, (mpfr_prec_t)bits + ORACLE_GUARD);
        mpfr_rootn_ui(truth, a, n, MPFR_RNDN);
        assert_true(ball_set_word(ar, &degree, (int64_t)n) &&
                    real_enclose(ar, &r, REAL_ROOT, &x, &degree, bits));
        assert_good("root", &r, truth, ball_top(&r) - (int64_t)bits, bits);
        mpfr_clears(a, truth, NULL);
    }
    ball_free(&x);
    ball_free(&degree);
    ball_free(&r);
}

/* ---- Arithmetic ---- */

static bool sqrt_of_first(arith *own, ball *r, const ball *a, const ball *b, uint64_t precision) {
    (void)b;
    return ball_sqrt(own, r, a, precision);
}

static int mpfr_sqrt_of_first(mpfr_ptr r, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t rounding) {
    (void)b;
    return mpfr_sqrt(r, a, rounding);
}

static void check_floors(const ball *a, mpfr_srcptr member) {
    big low = {0}, high = {0};
    mpz_t floor_of_member, view;
    mpz_init(floor_of_member);
    mpfr_get_z(floor_of_member, member, MPFR_RNDD);
    assert_true(ball_floors(ar, &low, &high, a));
    assert_true(mpz_cmp(big_as_mpz(view, &low), floor_of_member) <= 0);
    assert_true(mpz_cmp(big_as_mpz(view, &high), floor_of_member) >= 0);
    assert_true(!ball_is_exact(a) || big_compare(&low, &high) == 0);
    mpz_clear(floor_of_member);
    big_free(&low);
    big_free(&high);
}

static void arithmetic_holds_every_value(void **state) {
    (void)state;
    static const struct {
        binary_function *ours;
        mpfr_binary *oracle;
    } pairs[] = {{ball_add, mpfr_add},
                 {ball_sub, mpfr_sub},
                 {ball_mul, mpfr_mul},
                 {ball_div, mpfr_div},
                 {sqrt_of_first, mpfr_sqrt_of_first}};
    ball x = {0}, y = {0}, r = {0};
    for (size_t i = 0; i < rounds(40000); i++) {
        const uint64_t bits = 1 + random_size(600);
        random_center(&x, random_size(600), random_top(-700, 700));
        random_center(&y, random_size(600), random_top(-700, 700));
        maybe_blur(&x, bits);
        maybe_blur(&y, bits);
        const bool was_exact = ball_is_exact(&x) && ball_is_exact(&y);
        mpfr_t a, b, truth;
        init_member(a, &x);
        init_member(b, &y);
        check_floors(&x, a);
        mpfr_init2(truth, 4000);
        pairs[i % COUNT_OF(pairs)].oracle(truth, a, b, MPFR_RNDN);
        ball *const results[] = {&r, &x, &y}, *const result = results[random_below(3)];
        assert_true(pairs[i % COUNT_OF(pairs)].ours(ar, result, &x, &y, bits));
        if (mpfr_number_p(truth)) {
            assert_true(holds(result, truth));
            assert_true(!was_exact ||
                        bound_is_under(result->radius, ball_top(result) - (int64_t)bits + 3));
        }
        mpfr_clears(a, b, truth, NULL);
    }
    ball_free(&x);
    ball_free(&y);
    ball_free(&r);
}

/* Long ones are divided by their power of ten, and the others multiplied by its reciprocal: the
 * shortest in fixed point. */
static void decimals_of_any_length(void **state) {
    (void)state;
    ball x = {0}, r = {0};
    num decimal = {0};
    for (size_t i = 0; i < rounds(8000); i++) {
        const uint64_t bits = 16 + random_below(i % 40 == 0 ? 80000 : i % 2 == 0 ? 700 : 120);
        const uint32_t scale = 1 + (uint32_t)random_below(bits * 2 / 3);
        random_center(&x, 16 + random_below(3 * bits), 0);
        x.exponent = 0;
        mpfr_t coefficient, truth;
        init_center(coefficient, &x);
        mpfr_init2(truth, (mpfr_prec_t)bits + ORACLE_GUARD);
        mpfr_ui_pow_ui(truth, 10, scale, MPFR_RNDN);
        mpfr_div(truth, coefficient, truth, MPFR_RNDN);
        assert_true(num_take_big(ar, &decimal, &x.mid, scale) &&
                    ball_set_decimal(ar, &r, &decimal, bits));
        assert_good("a decimal", &r, truth, ball_top(&r) - (int64_t)bits, bits);
        mpfr_clears(coefficient, truth, NULL);
    }
    num_free(&decimal);
    ball_free(&x);
    ball_free(&r);
}

static void a_sign_comes_with_a_least_magnitude(void **state) {
    (void)state;
    ball a = ball_one;
    for (int64_t bits = 1; bits < 53; bits++) {
        a.radius = (bound){1 - power_of_two(-bits), 0};
        assert_int_equal(ball_sign(&a), !bound_is_zero(ball_least(&a)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(arithmetic_holds_every_value),
                                       cmocka_unit_test(a_sign_comes_with_a_least_magnitude),
                                       cmocka_unit_test(lookups_at_every_length),
                                       cmocka_unit_test(rotations_with_and_without_bursts),
                                       cmocka_unit_test(mpfr_as_a_method),
                                       cmocka_unit_test(functions_hold_every_value_of_their_balls),
                                       cmocka_unit_test(short_fractions),
                                       cmocka_unit_test(long_gammas),
                                       cmocka_unit_test(roots_of_any_degree),
                                       cmocka_unit_test(decimals_of_any_length)};
    mpfr_set_emin(mpfr_get_emin_min());
    mpfr_set_emax(mpfr_get_emax_max());
    const int failures = cmocka_run_group_tests(tests, start_tests, end_tests);
    mpfr_free_cache();
    return failures;
}
