/* Decimal results against MPFR: on both sides of each change of method, and next to a cut. */
#include "tests/support/support.h"

#include "real/by_mpfr.h"
#include "real/real.h"
#include "real/thresholds.h"

enum { ORACLE_GUARD = 300 };

typedef struct subject {
    real_function f;
    const char *name;
    mpfr_unary *oracle;
    double least, most; /* the function is monotonic between these */
} subject;

static int log_of_gamma(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding) {
    int sign;
    return mpfr_lgamma(r, &sign, x, rounding);
}

/* The first are those that have methods of their own, and the last are the special ones. */
enum { BASIC_SUBJECTS = 6, SPECIAL_SUBJECTS = 5 };
static const subject subjects[] = {
    {REAL_EXP, "exp", mpfr_exp, -9, 9},        {REAL_LOG, "log", mpfr_log, 0.1, 20},
    {REAL_SIN, "sin", mpfr_sin, 1.7, 4.6},     {REAL_COS, "cos", mpfr_cos, -3, -0.1},
    {REAL_ATAN, "atan", mpfr_atan, -3, 3},     {REAL_TAN, "tan", mpfr_tan, -1.5, 1.5},
    {REAL_ASIN, "asin", mpfr_asin, -0.9, 0.9}, {REAL_ACOS, "acos", mpfr_acos, -0.9, 0.9},
    {REAL_SINH, "sinh", mpfr_sinh, -9, 9},     {REAL_COSH, "cosh", mpfr_cosh, 0.1, 9},
    {REAL_TANH, "tanh", mpfr_tanh, -2, 2},     {REAL_ASINH, "asinh", mpfr_asinh, -9, 9},
    {REAL_ACOSH, "acosh", mpfr_acosh, 1.1, 9}, {REAL_ATANH, "atanh", mpfr_atanh, -0.9, 0.9},
    {REAL_LOG2, "log2", mpfr_log2, 0.1, 20},   {REAL_LOG10, "log10", mpfr_log10, 0.1, 20},
    {REAL_GAMMA, "gamma", mpfr_gamma, 1.6, 9}, {REAL_LGAMMA, "lgamma", log_of_gamma, 1.6, 9},
    {REAL_ZETA, "zeta", mpfr_zeta, -2, 0.9},   {REAL_ERF, "erf", mpfr_erf, -2, 2},
    {REAL_ERFC, "erfc", mpfr_erfc, -2, 2}};

/* ---- Decimals and MPFR ---- */

static mpfr_prec_t precision_for(uint32_t places) {
    return (mpfr_prec_t)(places * LOG2_OF_TEN) + ORACLE_GUARD;
}

static void from_decimal(mpfr_ptr r, mpz_srcptr digits, uint32_t places) {
    mpz_t unit;
    mpz_init(unit);
    mpz_ui_pow_ui(unit, 10, places);
    mpfr_set_z(r, digits, MPFR_RNDN);
    mpfr_div_z(r, r, unit, MPFR_RNDN);
    mpz_clear(unit);
}

/* Spoils a. */
static void to_decimal(mpz_ptr digits, mpfr_ptr a, uint32_t places) {
    mpz_ui_pow_ui(digits, 10, places);
    mpfr_mul_z(a, a, digits, MPFR_RNDN);
    mpfr_get_z(digits, a, MPFR_RNDZ);
}

static void random_argument(mpz_ptr digits, const subject *s, uint32_t places) {
    const size_t limbs = (size_t)precision_for(places) / 64;
    mpfr_t x;
    mpfr_init2(x, precision_for(places));
    random_natural(digits, limbs);
    mpfr_set_z_2exp(x, digits, -64 * (mpfr_exp_t)limbs - 10, MPFR_RNDN);
    mpfr_add_d(x, x, s->least + (s->most - s->least) * (double)random_below(9973) / 9973,
               MPFR_RNDN);
    to_decimal(digits, x, places);
    mpfr_clear(x);
}

/* By integers, since a cube root may lie on a cut. */
static void cut_cube_root(mpz_ptr r, mpz_srcptr digits, uint32_t scale, uint32_t places) {
    mpz_t unit;
    mpz_init(unit);
    mpz_ui_pow_ui(unit, 10, scale);
    mpz_ui_pow_ui(r, 1000, places);
    mpz_mul(r, r, digits);
    mpz_tdiv_q(r, r, unit);
    mpz_root(r, r, 3);
    mpz_clear(unit);
}

/* The argument is digits / 10^scale. */
static void check(arith *ar, const subject *s, mpz_srcptr digits, uint32_t scale, uint32_t places) {
    mpfr_t truth;
    mpz_t expected;
    mpfr_init2(truth, precision_for(scale > places ? scale : places));
    mpz_init(expected);
    from_decimal(truth, digits, scale);
    s->oracle(truth, truth, MPFR_RNDN);
    to_decimal(expected, truth, places);
    if (s->f == REAL_ROOT)
        cut_cube_root(expected, digits, scale, places);

    big coefficient = view_of(digits);
    const big wanted = view_of(expected);
    num x = {0}, r = {0};
    num_view view;
    assert_true(num_take_big(ar, &x, &coefficient, scale));
    const num three = num_of_word(3, 0);
    assert_true(real_cut(ar, &r, s->f, &x, s->f == REAL_ROOT ? &three : NULL, places));
    if (num_scale(&r) != places || big_compare(num_coefficient(&view, &r), &wanted) != 0)
        fail_msg("%s is wrong at %u places, for an argument of %u", s->name, places, scale);
    num_free(&x);
    num_free(&r);
    mpz_clear(expected);
    mpfr_clear(truth);
}

static void check_random(arith *ar, const subject *s, uint32_t scale, uint32_t places) {
    mpz_t digits;
    mpz_init(digits);
    random_argument(digits, s, scale);
    check(ar, s, digits, scale, places);
    mpz_clear(digits);
}

/* ---- Thresholds ---- */

/* The guard bits of a result are fewer than the width of each sweep. Every arith is new, so the
 * sweep also passes from MPFR's first calls to the tables. */
static void both_sides_of_each_threshold(void **state) {
    (void)state;
    enum { PLACES_BELOW = 32 };
    static const uint32_t thresholds[] = {CHEAP_TABLE_BITS, RATIO_BITS, LOOKUP_BITS,
                                          LONGEST_FIRST_TRY, LONGEST_MPFR_BITS};
    for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
        const uint32_t last = (uint32_t)(thresholds[i] / LOG2_OF_TEN) + 1;
        const uint32_t stride = thresholds[i] > LOOKUP_BITS ? 4 : 1;
        arith ar;
        assert_true(arith_open(&ar, NULL, 1, NULL));
        for (uint32_t places = last - PLACES_BELOW; places <= last; places += stride) {
            for (const subject *s = subjects; s < subjects + BASIC_SUBJECTS; s++)
                check_random(&ar, s, places, places);
        }
        arith_close(&ar);
    }
}

/* The precision from which a fraction has its own series depends on its length. */
static void short_fractions_at_rising_precisions(void **state) {
    (void)state;
    for (uint32_t places = 300; places < 25000; places += places / 3) {
        for (const subject *s = subjects; s < subjects + BASIC_SUBJECTS; s++)
            check_random(&test_arith, s, 1 + (uint32_t)random_size(8), places);
    }
}

/* MPFR is slow over these, so each side of a threshold gets one argument. */
static void special_functions_to_many_places(void **state) {
    (void)state;
    const subject *const gamma = subjects + COUNT_OF(subjects) - SPECIAL_SUBJECTS;
    for (uint32_t below = 0; below <= 20; below += 20) {
        const uint32_t for_ratio = (uint32_t)(GAMMA_RATIO_BITS / LOG2_OF_TEN) - below;
        const uint32_t for_any = (uint32_t)(GAMMA_SERIES_BITS / LOG2_OF_TEN) - below;
        check_random(&test_arith, gamma, 2, for_ratio);
        check_random(&test_arith, gamma + 1, 2, for_ratio);
        check_random(&test_arith, gamma, for_any, for_any);
    }
    check_random(&test_arith, gamma + 2, 200, 200);
}

static void long_work_on_several_threads(void **state) {
    (void)state;
    static const size_t chosen[] = {0, 1, 2, 4};
    const uint32_t lean_places = (uint32_t)(LEAN_BITS / LOG2_OF_TEN);
    arith ar;
    assert_true(arith_open(&ar, NULL, 3, NULL));
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        const uint32_t places = i % 2 == 0 ? lean_places : lean_places - 100;
        check_random(&ar, &subjects[chosen[i]], places, places);
    }
    const uint32_t trimmed_places = (uint32_t)(TRIMMED_BITS / LOG2_OF_TEN);
    check_random(&ar, &subjects[0], trimmed_places, trimmed_places);
    assert_int_equal(dot_ctx_threads(ar.dot), 3);
    arith_close(&ar);
}

/* ---- Next to a cut ---- */

/* Moves x to where the function has its own value, cut to that many places, by the secant method.
 */
static void move_to_cut(mpfr_ptr x, const subject *s, uint32_t places) {
    const mpfr_prec_t precision = mpfr_get_prec(x);
    mpfr_t goal, step, miss, last_miss;
    mpfr_inits2(precision, goal, step, miss, last_miss, NULL);
    mpz_t digits;
    mpz_init(digits);
    s->oracle(last_miss, x, MPFR_RNDN);
    mpfr_set(goal, last_miss, MPFR_RNDN);
    to_decimal(digits, goal, places);
    from_decimal(goal, digits, places);
    mpfr_sub(last_miss, last_miss, goal, MPFR_RNDN);
    mpfr_set(step, last_miss, MPFR_RNDN);
    while (!mpfr_zero_p(step) && mpfr_get_exp(step) > ORACLE_GUARD / 2 - precision) {
        mpfr_add(x, x, step, MPFR_RNDN);
        s->oracle(miss, x, MPFR_RNDN);
        mpfr_sub(miss, miss, goal, MPFR_RNDN);
        mpfr_sub(last_miss, last_miss, miss, MPFR_RNDN);
        mpfr_mul(step, step, miss, MPFR_RNDN);
        mpfr_div(step, step, last_miss, MPFR_RNDN);
        mpfr_swap(last_miss, miss);
    }
    mpz_clear(digits);
    mpfr_clears(goal, step, miss, last_miss, NULL);
}

/* Two neighbouring arguments, whose values lie either side of a cut and about `more` places from
 * it. */
static void check_beside_cut(const subject *s, uint32_t places, uint32_t more) {
    const uint32_t scale = places + more;
    mpz_t digits;
    mpfr_t x;
    mpz_init(digits);
    mpfr_init2(x, precision_for(scale));
    random_argument(digits, s, scale);
    from_decimal(x, digits, scale);
    move_to_cut(x, s, places);
    to_decimal(digits, x, scale);
    check(&test_arith, s, digits, scale, places);
    (mpz_sgn(digits) > 0 ? mpz_add_ui : mpz_sub_ui)(digits, digits, 1);
    check(&test_arith, s, digits, scale, places);
    mpz_clear(digits);
    mpfr_clear(x);
}

/* A few more places try the bound of the first enclosure, and many try the loop. */
static void values_next_to_a_cut(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        const bool is_special = i >= COUNT_OF(subjects) - SPECIAL_SUBJECTS;
        for (size_t round = 0; round < rounds(is_special ? 4 : 150); round++)
            check_beside_cut(&subjects[i], 8 + (uint32_t)random_size(is_special ? 30 : 1200),
                             (uint32_t)(round % 4 == 0 ? random_size(200) : 3 + random_below(30)));
    }
    for (const subject *s = subjects; s < subjects + BASIC_SUBJECTS; s++) {
        for (uint32_t places = 1000; places < 20000; places *= 2)
            check_beside_cut(s, places, 3 + (uint32_t)random_below(40));
    }
}

/* The values lie from well within the reach of a double to well beyond it. */
static void few_places_next_to_a_cut(void **state) {
    (void)state;
    static const subject cube_root = {REAL_ROOT, "cbrt", mpfr_cbrt, -900, -1};
    for (size_t round = 0; round < rounds(3000); round++) {
        const size_t i = round % (BASIC_SUBJECTS + 1);
        const subject *const s = i < BASIC_SUBJECTS ? &subjects[i] : &cube_root;
        const uint32_t places = 8 + (uint32_t)random_below(GLANCE_PLACES - 6);
        check_beside_cut(s, places, 1 + (uint32_t)random_below(16));
        check_random(&test_arith, s, 15, (uint32_t)random_below(GLANCE_PLACES));
    }
}

/* Both the arguments and the values lie on either side of what two words hold. */
static void two_words_next_to_a_cut(void **state) {
    (void)state;
    for (size_t round = 0; round < rounds(6000); round++)
        check_beside_cut(&subjects[round % BASIC_SUBJECTS], 12 + (uint32_t)random_below(29),
                         1 + (uint32_t)random_below(22));
}

static void short_arguments_of_any_size(void **state) {
    (void)state;
    mpz_t digits;
    mpz_init(digits);
    for (size_t round = 0; round < rounds(40000); round++) {
        const subject *const s = &subjects[round % BASIC_SUBJECTS];
        const uint32_t scale = (uint32_t)random_below(NEAR_ZERO_PLACES);
        mpz_set_ui(digits, 1 + random_size(INT64_MAX));
        if (s->f == REAL_EXP && mpz_sizeinbase(digits, 10) > scale + 1)
            continue;
        if (s->f != REAL_LOG && random_below(2) == 0)
            mpz_neg(digits, digits);
        check(&test_arith, s, digits, scale, (uint32_t)random_below(NEAR_ZERO_PLACES + 2));
    }
    mpz_clear(digits);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_sides_of_each_threshold),
                                       cmocka_unit_test(short_fractions_at_rising_precisions),
                                       cmocka_unit_test(special_functions_to_many_places),
                                       cmocka_unit_test(long_work_on_several_threads),
                                       cmocka_unit_test(few_places_next_to_a_cut),
                                       cmocka_unit_test(two_words_next_to_a_cut),
                                       cmocka_unit_test(short_arguments_of_any_size),
                                       cmocka_unit_test(values_next_to_a_cut)};
    const int failures = cmocka_run_group_tests(tests, start_tests, end_tests);
    mpfr_free_cache();
    return failures;
}
