/* Division by a few limbs and by one, and the scaled operations that are built on them. */
#include "tests/support/support.h"

#include "integer/thresholds.h"
#include "libdot/limbs/adjust.h"

static arith *const ar = &test_arith;
static mpz_t x, y, quotient, rest;
static big q, r;

/* Limbs at the edges of their range upset the estimate of a quotient's limb. */
static void edgy_natural(mpz_ptr n, size_t size) {
    const dot_limb half = (dot_limb)1 << 63, edges[] = {0, 0, 1, half, half - 1, half + 1, -1, -2};
    dot_limb *const limbs = mpz_limbs_write(n, (mp_size_t)size);
    for (size_t i = 0; i < size; i++)
        limbs[i] = random_below(5) ? edges[random_below(COUNT_OF(edges))] : random_below(-1);
    limbs[size - 1] += limbs[size - 1] == 0;
    mpz_limbs_finish(n, (mp_size_t)size);
}

static void draw(mpz_ptr n, size_t size) {
    (random_below(3) ? random_integer : edgy_natural)(n, size);
}

/* Anything, or a drawn quotient with a remainder near 0, near y, or short. */
static void draw_dividend(size_t quotient_size) {
    const uint64_t kind = random_below(4);
    draw(x, kind == 0 ? quotient_size + mpz_size(y) - 1 : quotient_size);
    if (kind > 0)
        mpz_mul(x, x, y);
    if (kind == 3)
        draw(rest, random_size(mpz_size(y)));
    else
        mpz_set_si(rest, (long)random_below(3) - 1);
    mpz_add(x, x, rest);
}

static void check_division(void) {
    mpz_tdiv_qr(quotient, rest, x, y);
    const big a = view_of(x), b = view_of(y);
    assert_true(big_divide(ar, &q, &r, &a, &b));
    assert_value(&q, quotient);
    assert_value(&r, rest);
    assert_true(big_copy(ar, &q, &a) && big_divide(ar, &q, NULL, &q, &b));
    assert_value(&q, quotient);
    assert_true(big_copy(ar, &r, &a) && big_divide(ar, NULL, &r, &r, &b));
    assert_value(&r, rest);
}

static void new_divisors(void **state) {
    (void)state;
    for (size_t i = 0; i < rounds(60000); i++) {
        draw(y, 1 + random_size(SHORT_DIVIDE_LIMBS + 1));
        draw_dividend(random_size(SHORT_DIVIDE_LIMBS + 4));
        check_division();
    }
}

static void divide_repeatedly(size_t whole_products_from) {
    const dot_backend *const usual = ar->dot->backend;
    adjustable tables;
    adjust(ar->dot, &tables)->beats_half_from = whole_products_from;
    for (size_t i = 0; i < rounds(6) * SHORT_DIVIDE_LIMBS; i++) {
        const size_t size = 2 + i % SHORT_DIVIDE_LIMBS;
        draw(y, size);
        for (size_t use = 0; use < 200; use++) {
            draw_dividend(use % 4 == 0 ? 1 + random_below(SHORT_DIVIDE_LIMBS + 4)
                                       : size - 1 + random_below(4));
            check_division();
        }
    }
    ar->dot->backend = usual;
}

static void repeated_divisors_by_corners(void **state) {
    (void)state;
    divide_repeatedly(DOT_NEVER);
}

static void repeated_divisors_by_whole_products(void **state) {
    (void)state;
    if (ar->dot->backend->limbs->mul == NULL)
        skip_because("this engine has no column kernels");
    divide_repeatedly(DOT_LEAST_COLUMNS);
}

/* These differ only in a middle limb, which the hash of a divisor does not see. */
static void divisors_that_look_alike(void **state) {
    (void)state;
    for (size_t i = 0; i < rounds(100); i++) {
        const size_t size = 3 + random_below(30);
        draw(y, size);
        mpz_abs(y, y);
        for (size_t use = 0; use < 100; use++) {
            if (random_below(15) == 0)
                mpz_combit(y, 64 + random_below(64));
            draw_dividend(size);
            check_division();
        }
    }
}

static void division_by_a_word(void **state) {
    (void)state;
    const dot_limb fifth = UINT64_MAX / 5;
    const dot_limb edges[] = {1,
                              2,
                              3,
                              fifth - 2,
                              fifth,
                              fifth + 2,
                              UINT64_MAX,
                              (1 << 28) - 1,
                              (1 << 28) - 57,
                              (1 << 28) + 1,
                              (dot_limb)1 << 63};
    for (size_t i = 0; i < rounds(6000); i++) {
        const dot_limb word = random_below(UINT64_MAX) >> random_below(2) * random_below(64) | 1;
        mpz_set_ui(y, i % 4 == 0 ? edges[random_below(COUNT_OF(edges))]
                                 : word << random_below(2) * random_below(64));
        if (random_below(2))
            mpz_neg(y, y);
        draw_dividend(i % 3 == 1 ? 100 + random_size(2100) : 1 + random_below(4 * STREAM_LIMBS));
        check_division();
    }
}

static void scaled_operations(void **state) {
    (void)state;
    mpz_t power, scaled;
    mpz_inits(power, scaled, NULL);
    for (size_t i = 0; i < rounds(8000); i++) {
        const uint64_t n = random_size(i % 50 == 0 ? 100000 : 2600) - 1;
        draw(x, random_size(80));
        draw(y, random_size(80));
        mpz_ui_pow_ui(power, 10, random_below(3) ? 0 : random_below(n + 1));
        mpz_mul(x, x, power);
        mpz_ui_pow_ui(power, 10, n);
        const big a = view_of(x), b = view_of(y);
        mpz_mul(scaled, x, y);
        mpz_tdiv_q(quotient, scaled, power);
        assert_true(big_scaled_product(ar, &q, &a, &b, n));
        assert_value(&q, quotient);
        const bool is_up = random_below(2);
        const int64_t shift = is_up ? (int64_t)n : -(int64_t)n;
        mpz_mul(scaled, is_up ? x : y, power);
        mpz_tdiv_qr(quotient, rest, is_up ? scaled : x, is_up ? y : scaled);
        assert_true(big_scaled_quotient(ar, &q, &a, shift, &b) &&
                    big_scaled_remainder(ar, &r, &a, shift, &b));
        assert_value(&q, quotient);
        assert_value(&r, rest);
    }
    mpz_clears(power, scaled, NULL);
}

/* No machine could hold these powers of ten. */
static void a_power_that_does_not_matter_is_not_made(void **state) {
    (void)state;
    const int64_t n = (int64_t)1 << 60;
    draw(x, 5);
    draw(y, 4);
    const big a = view_of(x), b = view_of(y);
    assert_true(big_scaled_quotient(ar, &q, &a, -n, &b) && q.size == 0);
    assert_true(big_scaled_product(ar, &q, &a, &b, n) && q.size == 0);
    assert_true(big_scaled_remainder(ar, &r, &a, -n, &b));
    assert_value(&r, x);
    mpz_set_ui(rest, 10);
    mpz_powm_ui(rest, rest, n, y);
    mpz_mul(rest, rest, x);
    mpz_tdiv_r(rest, rest, y);
    assert_true(big_scaled_remainder(ar, &r, &a, n, &b));
    assert_value(&r, rest);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(new_divisors),
                                       cmocka_unit_test(repeated_divisors_by_corners),
                                       cmocka_unit_test(repeated_divisors_by_whole_products),
                                       cmocka_unit_test(divisors_that_look_alike),
                                       cmocka_unit_test(division_by_a_word),
                                       cmocka_unit_test(scaled_operations),
                                       cmocka_unit_test(a_power_that_does_not_matter_is_not_made)};
    mpz_inits(x, y, quotient, rest, NULL);
    const int failures = cmocka_run_group_tests(tests, start_tests, end_tests);
    mpz_clears(x, y, quotient, rest, NULL);
    big_free(&q);
    big_free(&r);
    return failures;
}
