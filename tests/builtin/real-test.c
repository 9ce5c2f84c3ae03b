/* The inexact functions against MPFR at a precision far beyond any that they need. */
#include "caller.h"

#include "tests/support/support.h"

#include <mpfr.h>

/* A value this near to a cut is on it: no argument below comes so near by chance. */
enum { ORACLE_BITS = 6000, ON_CUT_EXPONENT = -2500, MOST_PLACES = 45, TEXT_ROOM = 128 };

typedef int unary(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding);
typedef int binary(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding);

/* Often with runs of nines or zeros, which make it nearly a round number. */
static void random_decimal(char *text, uint64_t most_whole_digits) {
    const size_t whole = random_below(most_whole_digits + 1), places = random_size(MOST_PLACES) - 1;
    const char filler = "09"[random_below(2)];
    const bool has_runs = random_below(3) == 0;
    if (random_below(3) == 0)
        *text++ = '-';
    *text++ = '0';
    for (size_t i = 0; i < whole + places; i++) {
        if (i == whole)
            *text++ = '.';
        const bool in_run = has_runs && i + 1 != whole && random_below(16) != 0;
        *text++ = in_run ? filler : (char)('0' + random_below(10));
    }
    *text = '\0';
}

static uint32_t random_scale(void) {
    return (uint32_t)random_below(random_below(4) == 0 ? 400 : 40);
}

static void cut(mpz_ptr r, mpfr_ptr value, uint32_t scale) {
    mpfr_t distance;
    mpfr_init2(distance, ORACLE_BITS);
    mpz_ui_pow_ui(r, 10, scale);
    mpfr_mul_z(value, value, r, MPFR_RNDN);
    mpfr_get_z(r, value, MPFR_RNDN);
    mpfr_sub_z(distance, value, r, MPFR_RNDN);
    if (!mpfr_zero_p(distance) && mpfr_get_exp(distance) > ON_CUT_EXPONENT)
        mpfr_get_z(r, value, MPFR_RNDZ);
    mpfr_clear(distance);
}

typedef struct real_case {
    const char *name;
    uint64_t whole_digits[2];
    unary *of_one;
    binary *of_two;
} real_case;

/* False if the arguments were outside the domain, which must then be an error. */
static bool check_once(caller *c, const real_case *f) {
    char texts[2][TEXT_ROOM];
    mpfr_t x[2], value;
    mpfr_inits2(ORACLE_BITS, x[0], x[1], value, NULL);
    for (size_t i = 0; i < 2; i++) {
        random_decimal(texts[i], f->whole_digits[i]);
        mpfr_set_str(x[i], texts[i], 10, MPFR_RNDN);
        if (mpfr_zero_p(x[i]))
            mpfr_set_zero(x[i], 1);
        caller_set(c, i, texts[i]);
    }
    if (f->of_one != NULL)
        f->of_one(value, x[0], MPFR_RNDN);
    else
        f->of_two(value, x[0], x[1], MPFR_RNDN);
    const uint32_t scale = random_scale();
    const bool defined = mpfr_number_p(value);
    if (caller_run(c, builtin_find(f->name), scale) != defined)
        fail_msg("%s of %s, %s: wrong domain", f->name, texts[0], texts[1]);
    if (defined && (mpfr_zero_p(value) || mpfr_get_exp(value) < ORACLE_BITS / 4)) {
        mpz_t expected, view;
        num_view limbs;
        mpz_init(expected);
        cut(expected, value, scale);
        if (num_scale(&c->result.number) != scale ||
            mpz_cmp(big_as_mpz(view, num_coefficient(&limbs, &c->result.number)), expected) != 0)
            fail_msg("%s of %s, %s at scale %u: wrong value", f->name, texts[0], texts[1], scale);
        mpz_clear(expected);
    }
    mpfr_clears(x[0], x[1], value, NULL);
    return defined;
}

static int to_degrees(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding) {
    mpfr_const_pi(r, rounding);
    mpfr_div(r, x, r, rounding);
    return mpfr_mul_ui(r, r, 180, rounding);
}

static int to_radians(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding) {
    mpfr_const_pi(r, rounding);
    mpfr_mul(r, x, r, rounding);
    return mpfr_div_ui(r, r, 180, rounding);
}

static int angle(mpfr_ptr r, mpfr_srcptr y, mpfr_srcptr x, mpfr_rnd_t rounding) {
    mpfr_set_nan(r);
    return mpfr_zero_p(x) && mpfr_zero_p(y) ? 0 : mpfr_atan2(r, y, x, rounding);
}

static int bessel(mpfr_ptr r, mpfr_srcptr n, mpfr_srcptr x, mpfr_rnd_t rounding) {
    return mpfr_jn(r, mpfr_get_si(n, MPFR_RNDZ), x, rounding);
}

static int log_to_base(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr base, mpfr_rnd_t rounding) {
    mpfr_t below;
    mpfr_init2(below, ORACLE_BITS);
    mpfr_log(below, base, rounding);
    if (mpfr_inf_p(below))
        mpfr_set_nan(below);
    mpfr_log(r, x, rounding);
    const int ternary = mpfr_div(r, r, below, rounding);
    mpfr_clear(below);
    return ternary;
}

static void functions_give_the_true_value_cut(void **state) {
    (void)state;
    static const real_case cases[] = {
        {"s", {12}, .of_one = mpfr_sin},      {"c", {12}, .of_one = mpfr_cos},
        {"sin", {60}, .of_one = mpfr_sin},    {"tan", {4}, .of_one = mpfr_tan},
        {"a", {3}, .of_one = mpfr_atan},      {"atan", {40}, .of_one = mpfr_atan},
        {"asin", {1}, .of_one = mpfr_asin},   {"acos", {1}, .of_one = mpfr_acos},
        {"e", {2}, .of_one = mpfr_exp},       {"exp", {3}, .of_one = mpfr_exp},
        {"ln", {3}, .of_one = mpfr_log},      {"ln", {50}, .of_one = mpfr_log},
        {"l2", {3}, .of_one = mpfr_log2},     {"l10", {3}, .of_one = mpfr_log10},
        {"sinh", {2}, .of_one = mpfr_sinh},   {"cosh", {2}, .of_one = mpfr_cosh},
        {"tanh", {2}, .of_one = mpfr_tanh},   {"asinh", {9}, .of_one = mpfr_asinh},
        {"acosh", {2}, .of_one = mpfr_acosh}, {"atanh", {1}, .of_one = mpfr_atanh},
        {"cbrt", {9}, .of_one = mpfr_cbrt},   {"r2d", {9}, .of_one = to_degrees},
        {"d2r", {9}, .of_one = to_radians},   {"atan2", {3, 3}, .of_two = angle},
        {"j", {2, 3}, .of_two = bessel},      {"j", {3, 3}, .of_two = bessel},
        {"pow", {2, 1}, .of_two = mpfr_pow},  {"log", {2, 2}, .of_two = log_to_base},
        {"log2", {3}, .of_one = mpfr_log2},   {"log10", {3}, .of_one = mpfr_log10},
        {"erf", {1}, .of_one = mpfr_erf},     {"erfc", {1}, .of_one = mpfr_erfc},
    };
    caller c;
    caller_open(&c, &test_arith);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t checked = 0; checked < rounds(100);)
            checked += check_once(&c, &cases[i]);
    }
    caller_close(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(functions_give_the_true_value_cut)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
