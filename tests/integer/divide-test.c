/* Division, reciprocals, square roots and powers of ten. */
#include "tests/support/support.h"

#include "integer/divisor.h"
#include "integer/thresholds.h"

static arith *const ar = &test_arith;

/* The second and third calls find the divisor remembered. */
static void check_division(mpz_srcptr x, mpz_srcptr y) {
    mpz_t quotient, remainder;
    mpz_inits(quotient, remainder, NULL);
    mpz_tdiv_qr(quotient, remainder, x, y);
    const big a = view_of(x);
    const big b = view_of(y);
    big q = {0};
    big r = {0};
    assert_true(big_copy(ar, &r, &a) && big_copy(ar, &q, &b) && big_divide(ar, &q, &r, &r, &q));
    assert_value(&q, quotient);
    assert_value(&r, remainder);
    assert_true(big_copy(ar, &q, &a) && big_divide(ar, &q, NULL, &q, &b));
    assert_value(&q, quotient);
    assert_true(big_copy(ar, &r, &b) && big_divide(ar, NULL, &r, &a, &r));
    assert_value(&r, remainder);
    assert_true(big_divide_once(ar, &q, NULL, &a, &b));
    assert_value(&q, quotient);
    if (mpz_sgn(remainder) == 0) {
        assert_true(big_divide_exactly(ar, &r, &a, &b));
        assert_value(&r, quotient);
    }
    big_free(&q);
    big_free(&r);
    mpz_clears(quotient, remainder, NULL);
}

/* A multiple of y, or one off, or anything. */
static void random_dividend(mpz_ptr x, mpz_srcptr y, size_t quotient_size) {
    if (random_below(3) == 0) {
        random_integer(x, quotient_size + mpz_size(y) - 1);
        return;
    }
    random_integer(x, quotient_size);
    mpz_mul(x, x, y);
    mpz_add_ui(x, x, random_below(3));
    mpz_sub_ui(x, x, 1);
}

static void check_shape(size_t quotient_size, size_t divisor_size) {
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    random_integer(y, divisor_size);
    random_dividend(x, y, quotient_size);
    check_division(x, y);
    random_dividend(x, y, random_size(quotient_size + quotient_size / 2 + 1));
    check_division(x, y);
    mpz_clears(x, y, NULL);
}

static void random_shapes(void **state) {
    (void)state;
    for (size_t i = 0; i < rounds(500); i++)
        check_shape(random_size(4000) - 1, random_size(4000));
}

static void shapes_at_the_thresholds(void **state) {
    (void)state;
    const size_t edges[] = {
        2,          QUOTIENT_ONLY_LIMBS, KNOWN_RECIPROCAL_LIMBS, NEWTON_QUOTIENT_LIMBS,
        WRAP_LIMBS, NEWTON_DIVIDE_LIMBS, 3 * NEWTON_DIVIDE_LIMBS};
    for (size_t i = 0; i < 3 * COUNT_OF(edges); i++)
        for (size_t j = 0; j < 3 * COUNT_OF(edges); j++)
            check_shape(edges[i / 3] + i % 3 - 1, edges[j / 3] + j % 3 - 1);
    for (size_t i = 0; i < 3; i++) {
        check_shape(NEWTON_EXACT_LIMBS + i - 1, NEWTON_EXACT_LIMBS + i - 1);
        check_shape(GMP_NEWTON_EXACT_LIMBS + i - 1, GMP_NEWTON_EXACT_LIMBS + i - 1);
    }
}

static void lopsided_shapes(void **state) {
    (void)state;
    for (size_t i = 0; i < 3; i++) {
        check_shape(GMP_STRIDE_LIMBS + i, 1 + i);
        check_shape(2 * GMP_STRIDE_LIMBS + i, KNOWN_RECIPROCAL_LIMBS + i - 1);
        check_shape(1 + 4 * i * i, GMP_STRIDE_LIMBS + i);
    }
}

static void long_shapes(void **state) {
    (void)state;
    check_shape(20000, 20000);
    for (size_t i = 0; i < rounds(1); i++)
        check_shape(200000 + random_below(50000), 200000 + random_below(50000));
}

static void reciprocals_keep_their_bound(void **state) {
    (void)state;
    mpz_t d, one, error, view;
    mpz_inits(d, one, error, NULL);
    big x = {0};
    for (size_t i = 0; i < rounds(200); i++) {
        const size_t precision = NEWTON_RECIPROCAL_LIMBS - 2 + random_size(2000);
        random_natural(d, i % 2 == 0 ? precision + random_below(4) : random_size(3000));
        const big value = view_of(d);
        assert_true(big_reciprocal(ar, &x, &value, precision));
        mpz_ui_pow_ui(one, 2, 64 * (value.size + precision));
        mpz_mul(error, d, big_as_mpz(view, &x));
        mpz_sub(error, error, one);
        mpz_tdiv_q_2exp(error, error, 64 * value.size);
        assert_true(mpz_cmpabs_ui(error, 3) < 0);
    }
    big_free(&x);
    mpz_clears(d, one, error, NULL);
}

static void check_root(mpz_srcptr x) {
    mpz_t expected;
    mpz_init(expected);
    mpz_sqrt(expected, x);
    big r = {0};
    assert_true(big_set_mpz(ar, &r, x) && big_sqrt(ar, &r, &r));
    assert_value(&r, expected);
    big_free(&r);
    mpz_clear(expected);
}

static void roots_near_squares(void **state) {
    (void)state;
    mpz_t x;
    mpz_init(x);
    for (size_t i = 0; i < rounds(90); i++) {
        const size_t sizes[] = {random_size(100), NEWTON_ROOT_LIMBS - 3 + random_below(6),
                                NEWTON_ROOT_LIMBS + random_size(12000)};
        random_natural(x, sizes[i % 3] - 1);
        check_root(x);
        random_natural(x, (sizes[i % 3] + 1) / 2);
        mpz_mul(x, x, x);
        mpz_sub_ui(x, x, 1);
        for (size_t step = 0; step < 3; step++, mpz_add_ui(x, x, 1))
            check_root(x);
    }
    mpz_clear(x);
}

static void scaling_by_powers_of_ten(void **state) {
    (void)state;
    mpz_t x, power, expected;
    mpz_inits(x, power, expected, NULL);
    big r = {0};
    for (size_t i = 0; i < rounds(401); i++) {
        const uint64_t n = i < 200 ? i : i % 200 == 0 ? 300000 + i : random_size(30000);
        mpz_ui_pow_ui(power, 10, n);
        for (size_t repeat = 0; repeat < 6; repeat++) {
            const size_t size = mpz_size(power);
            random_dividend(x, power, repeat % 3 == 0 ? size : random_size(4 * size) - 1);
            const big a = view_of(x);
            assert_true(big_copy(ar, &r, &a) && big_div_pow10(ar, &r, &r, n));
            mpz_tdiv_q(expected, x, power);
            assert_value(&r, expected);
            assert_true(big_mul_pow10(ar, &r, &r, n));
            mpz_mul(expected, expected, power);
            assert_value(&r, expected);
        }
        if (i % 97 == 0)
            arith_trim(ar);
    }
    big_free(&r);
    mpz_clears(x, power, expected, NULL);
}

static uint64_t digits_in(mpz_srcptr x) {
    const big a = view_of(x);
    uint64_t count = UINT64_MAX;
    assert_true(big_count_digits(ar, &count, &a));
    return count;
}

static void digits_are_counted_exactly(void **state) {
    (void)state;
    mpz_t x;
    mpz_init(x);
    for (size_t i = 0; i < rounds(400); i++) {
        const uint64_t n = i < 200 ? i : random_size(100000);
        mpz_ui_pow_ui(x, 10, n);
        assert_int_equal(digits_in(x), n + 1);
        mpz_sub_ui(x, x, 1);
        assert_int_equal(digits_in(x), n);
        mpz_add_ui(x, x, 1);
        mpz_mul_si(x, x, -2 - (int64_t)random_below(8));
        assert_int_equal(digits_in(x), n + 1);
    }
    mpz_clear(x);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_shapes),
                                       cmocka_unit_test(shapes_at_the_thresholds),
                                       cmocka_unit_test(lopsided_shapes),
                                       cmocka_unit_test(long_shapes),
                                       cmocka_unit_test(reciprocals_keep_their_bound),
                                       cmocka_unit_test(roots_near_squares),
                                       cmocka_unit_test(scaling_by_powers_of_ten),
                                       cmocka_unit_test(digits_are_counted_exactly)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
