/* Sums, products, powers and shifts. */
#include "tests/support/support.h"

#include <string.h>

static arith *const ar = &test_arith;

typedef bool operation(arith *, big *, const big *, const big *);
typedef void gmp_operation(mpz_ptr, mpz_srcptr, mpz_srcptr);

/* Into a third number, over each operand, over a view's owner, and with one number as all three. */
static void check_every_aliasing(operation *ours, gmp_operation *theirs, mpz_srcptr x,
                                 mpz_srcptr y) {
    mpz_t expected;
    mpz_init(expected);
    theirs(expected, x, y);
    const big a = view_of(x);
    const big b = view_of(y);
    big r = {0};
    assert_true(ours(ar, &r, &a, &b));
    assert_value(&r, expected);
    assert_true(big_copy(ar, &r, &b) && ours(ar, &r, &a, &r));
    assert_value(&r, expected);
    big_free(&r);
    assert_true(big_copy(ar, &r, &a));
    const big view = big_above(&r, 0);
    assert_true(ours(ar, &r, &view, &b));
    assert_value(&r, expected);
    theirs(expected, x, x);
    assert_true(big_copy(ar, &r, &a) && ours(ar, &r, &r, &r));
    assert_value(&r, expected);
    big_free(&r);
    mpz_clear(expected);
}

static void sums_and_products(void **state) {
    (void)state;
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    for (size_t i = 0; i < rounds(3000); i++) {
        random_integer(x, random_size(600) - 1);
        random_integer(y, i % 3 == 0 ? mpz_size(x) : random_size(600) - 1);
        check_every_aliasing(big_add, mpz_add, x, y);
        check_every_aliasing(big_sub, mpz_sub, x, y);
        check_every_aliasing(big_mul, mpz_mul, x, y);
        const big a = view_of(x);
        const big b = view_of(y);
        assert_int_equal(big_compare(&a, &b) < 0, mpz_cmp(x, y) < 0);
        assert_int_equal(big_compare(&a, &b) > 0, mpz_cmp(x, y) > 0);
    }
    mpz_clears(x, y, NULL);
}

static void shifts_and_single_limbs(void **state) {
    (void)state;
    mpz_t x;
    mpz_init(x);
    big r = {0};
    for (size_t i = 0; i < rounds(3000); i++) {
        const uint64_t left = random_below(4) * 64 + random_below(2) * random_below(64);
        const uint64_t right = random_below(8) * 64 + random_below(2) * random_below(64);
        const dot_limb limb = random_below(4) - 2;
        random_integer(x, random_size(40) - 1);
        assert_true(big_set_mpz(ar, &r, x) && big_shift_left(ar, &r, &r, left) &&
                    big_add_limb(ar, &r, &r, limb) && big_mul_limb(ar, &r, &r, limb) &&
                    big_shift_right(ar, &r, &r, right) && big_sub_limb(ar, &r, &r, limb));
        mpz_mul_2exp(x, x, left);
        mpz_add_ui(x, x, limb);
        mpz_mul_ui(x, x, limb);
        mpz_tdiv_q_2exp(x, x, right);
        mpz_sub_ui(x, x, limb);
        assert_value(&r, x);
        if (i % 2 == 0)
            big_free(&r);
    }
    big_free(&r);
    mpz_clear(x);
}

static void powers(void **state) {
    (void)state;
    mpz_t x;
    mpz_init(x);
    big r = {0};
    for (size_t i = 0; i < rounds(1000); i++) {
        const uint64_t exponent = random_size(300) - 1;
        random_integer(x, random_size(6) - 1);
        mpz_mul_2exp(x, x, random_size(200) - 1);
        assert_true(big_set_mpz(ar, &r, x) && big_pow(ar, &r, &r, exponent));
        mpz_pow_ui(x, x, exponent);
        assert_value(&r, x);
    }
    mpz_set_si(x, -1);
    const big minus_one = view_of(x);
    assert_true(big_pow(ar, &r, &minus_one, UINT64_MAX));
    assert_value(&r, x);
    assert_true(big_pow(ar, &r, &minus_one, UINT64_MAX - 1));
    assert_true(r.size == 1 && r.limbs[0] == 1 && !r.negative);
    big_free(&r);
    mpz_clear(x);
}

static void assert_refused(bool ok, const big *r) {
    assert_false(ok);
    assert_non_null(strstr(ar->fault.message, "too large"));
    assert_true(r->size == 1 && r->limbs[0] == 10);
}

static void what_cannot_fit_is_refused(void **state) {
    (void)state;
    const dot_limb limb = 4;
    const big four = big_view(&limb, 1, false);
    big r = {0};
    assert_true(big_set_limb(ar, &r, 10));
    assert_refused(big_pow(ar, &r, &r, UINT64_C(1) << 50), &r);
    assert_refused(big_pow(ar, &r, &four, UINT64_C(1) << 63), &r);
    assert_refused(big_shift_left(ar, &r, &r, UINT64_MAX), &r);
    assert_refused(big_mul_pow10(ar, &r, &r, UINT64_MAX), &r);
    assert_true(big_div_pow10(ar, &r, &r, UINT64_MAX));
    assert_int_equal(r.size, 0);
    big_free(&r);
}

static void an_unknown_engine_is_named(void **state) {
    (void)state;
    arith other;
    assert_false(arith_open(&other, "steam", 1, NULL));
    assert_non_null(strstr(other.fault.message, "'steam'"));
    assert_non_null(strstr(other.fault.message, "scalar"));
    arith_close(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_and_products), cmocka_unit_test(shifts_and_single_limbs),
        cmocka_unit_test(powers), cmocka_unit_test(what_cannot_fit_is_refused),
        cmocka_unit_test(an_unknown_engine_is_named)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
