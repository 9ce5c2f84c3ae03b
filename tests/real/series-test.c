/* Pi and the series of short fractions, against MPFR; and the checks of `pi --verify`. */
#include "tests/support/support.h"

#include "base/memory.h"
#include "cli/pi/digits.h"
#include "cli/pi/verify.h"
#include "integer/fraction.h"
#include "real/series/constants.h"

#include <mpfr.h>
#include <string.h>

static arith *const ar = &test_arith;

typedef int mpfr_function(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

/* f(x) * base^places, cut. The spare bits outlast the runs of like digits in these tests. */
static void cut_by_mpfr(mpz_ptr r, mpfr_function *f, short_ratio x, uint32_t base,
                        uint64_t places) {
    const int64_t whole =
        f == mpfr_exp && x.numerator > 0 ? x.numerator / (double)x.denominator : 0;
    mpfr_t y;
    mpfr_init2(y, (mpfr_prec_t)(4 * places + 2 * whole + 600));
    mpfr_set_si(y, x.numerator, MPFR_RNDN);
    mpfr_div_ui(y, y, x.denominator, MPFR_RNDN);
    f(y, y, MPFR_RNDN);
    mpz_ui_pow_ui(r, base, places);
    mpfr_mul_z(y, y, r, MPFR_RNDN);
    mpfr_get_z(r, y, MPFR_RNDZ);
    mpfr_clear(y);
}

static int times_pi(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding) {
    const double factor = mpfr_get_d(x, rounding);
    mpfr_const_pi(r, rounding);
    return mpfr_mul_d(r, r, factor, rounding);
}

static void check(mpfr_function *f, short_ratio x, uint64_t places) {
    const size_t limbs = places / 19;
    mpz_t expected, view;
    mpz_init(expected);
    cut_by_mpfr(expected, f, x, 16, 16 * limbs);
    big r = {0};
    if (f == times_pi)
        assert_true(series_pi(ar, &r, limbs));
    else if (f == mpfr_sin)
        assert_true(series_sin(ar, &r, x, 0, limbs));
    else
        assert_true((f == mpfr_exp   ? series_exp
                     : f == mpfr_log ? series_log
                                     : series_atan)(ar, &r, x, limbs));
    mpz_sub(expected, expected, big_as_mpz(view, &r));
    assert_true(mpz_cmpabs_ui(expected, SERIES_ERROR) < 0);
    big_free(&r);
    mpz_clear(expected);
}

static void pi_in_binary(void **state) {
    (void)state;
    for (uint64_t places = 0; places < 800; places += 19)
        check(times_pi, (short_ratio){1, 1}, places);
    for (size_t i = 0; i < rounds(12); i++)
        check(times_pi, (short_ratio){1, 1}, random_below(80000));
}

static void exponentials(void **state) {
    (void)state;
    const short_ratio chosen[] = {
        {1, 1}, {1, 2}, {-275, 100}, {1024, 1}, {-90, 1}, {-999, 1}, {INT64_MIN, UINT64_MAX}};
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        for (uint64_t places = 0; places < 30000; places = 5 * places + 1 + random_below(5))
            check(mpfr_exp, chosen[i], places);
    for (size_t i = 0; i < rounds(150); i++) {
        const uint64_t below = random_size(UINT64_C(1) << 55);
        const int64_t above = (int64_t)random_size(100 * below);
        check(mpfr_exp, (short_ratio){i % 2 == 0 ? above : -above, below}, random_size(8000));
    }
}

static void logarithms(void **state) {
    (void)state;
    const short_ratio chosen[] = {{2, 1},   {3, 1},          {4, 1},        {10, 1},
                                  {15, 10}, {12345, 1},      {1, 4},        {1, 1024},
                                  {7, 10},  {1, UINT64_MAX}, {INT64_MAX, 1}};
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        for (uint64_t places = 0; places < 30000; places = 5 * places + 1 + random_below(5))
            check(mpfr_log, chosen[i], places);
    for (size_t i = 0; i < rounds(150); i++) {
        const short_ratio x = {(int64_t)random_size(INT64_MAX), random_size(UINT64_MAX)};
        if ((uint64_t)x.numerator != x.denominator)
            check(mpfr_log, x, random_size(8000));
    }
}

static void sines_and_arctangents(void **state) {
    (void)state;
    for (size_t i = 0; i < rounds(150); i++) {
        const uint64_t below = random_size(INT64_MAX);
        const int64_t above =
            (int64_t)(i % 3 == 0 ? below + 1 - random_size(below) : random_size(below));
        check(mpfr_sin, (short_ratio){i % 2 == 0 ? above : -above, below}, random_size(8000));
        check(mpfr_atan, (short_ratio){above, below}, random_size(8000));
    }
}

static void check_text(uint64_t places, uint32_t base) {
    mpz_t value;
    mpz_init(value);
    cut_by_mpfr(value, times_pi, (short_ratio){1, 1}, base, places);
    char *expected = mpz_get_str(test_malloc(places + 4), -(int)base, value);
    char *text = pi_text(ar, &(pi_request){.places = places, .base = base, .verify = true});
    assert_non_null(text);
    assert_memory_equal(text, "3.", 2);
    assert_memory_equal(text + 2, expected + 1, places);
    assert_int_equal(text[places + 2], '\n');
    mem_free(text);
    test_free(expected);
    mpz_clear(value);
}

static void pi_as_text(void **state) {
    (void)state;
    for (uint32_t base = 10; base <= 16; base += 6) {
        for (uint64_t places = 0; places < 800; places++)
            check_text(places, base);
        for (size_t i = 0; i < rounds(8); i++)
            check_text(random_below(60000), base);
    }
}

static void verification_finds_any_wrong_digit(void **state) {
    (void)state;
    const size_t count = 500;
    for (uint32_t base = 10; base <= 16; base += 6) {
        const size_t limbs = fraction_limbs(count, base);
        mpz_t value;
        mpz_init(value);
        cut_by_mpfr(value, times_pi, (short_ratio){1, 1}, 16, 16 * limbs);
        const big y = view_of(value);
        char *text = pi_text(ar, &(pi_request){.places = count, .base = base});
        char *places = text + 2;
        assert_true(verify_last_bits(ar, &y, limbs));
        assert_true(verify_places(ar, places, count, base, &y, limbs));
        for (size_t i = 0; i < count; i++) {
            const char right = places[i];
            places[i] = (char)(i % 7 == 0 ? 'x' : right == '0' ? '1' : '0');
            assert_false(verify_places(ar, places, count, base, &y, limbs));
            places[i] = right;
        }
        for (size_t bit = 32; bit < 128; bit++) {
            mpz_combit(value, bit);
            const big wrong = view_of(value);
            assert_false(verify_last_bits(ar, &wrong, limbs));
            assert_non_null(strstr(ar->fault.message, "verification failed"));
            mpz_combit(value, bit);
        }
        mem_free(text);
        mpz_clear(value);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pi_in_binary), cmocka_unit_test(exponentials),
        cmocka_unit_test(logarithms),   cmocka_unit_test(sines_and_arctangents),

        cmocka_unit_test(pi_as_text),   cmocka_unit_test(verification_finds_any_wrong_digit)};
    const int failures = cmocka_run_group_tests(tests, start_tests, end_tests);
    mpfr_free_cache();
    return failures;
}
