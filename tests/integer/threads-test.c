/* Results depend neither on the number of threads nor on the engine. */
#include "tests/support/jobs.h"
#include "tests/support/support.h"

#include "integer/thresholds.h"
#include "libdot/sweep.h"

static void check_against_one_thread(const char *engine, uint32_t threads, size_t limbs,
                                     size_t huge_limbs) {
    mpz_t x, y, view;
    mpz_inits(x, y, NULL);
    random_natural(x, 2 * limbs);
    random_natural(y, limbs);
    const big a = view_of(x);
    const big b = view_of(y);
    big expected = {0};
    big r = {0};
    arith other;
    assert_true(arith_open(&other, engine, threads, NULL));
    other.huge_limbs = huge_limbs;
    for (job *const *work = jobs; *work != NULL; work++) {
        assert_true((*work)(&test_arith, &expected, &a, &b));
        assert_true((*work)(&other, &r, &a, &b));
        assert_value(&r, big_as_mpz(view, &expected));
    }
    arith_close(&other);
    big_free(&expected);
    big_free(&r);
    mpz_clears(x, y, NULL);
}

static void two_threads(void **state) {
    (void)state;
    check_against_one_thread(NULL, 2, 5 * FORK_LIMBS + random_below(FORK_LIMBS), HUGE_LIMBS);
}

static void more_threads_than_cores(void **state) {
    (void)state;
    check_against_one_thread(NULL, 7, 5 * FORK_LIMBS + random_below(FORK_LIMBS), HUGE_LIMBS);
}

static void the_scalar_engine(void **state) {
    (void)state;
    check_against_one_thread("scalar", 3, FORK_LIMBS + random_below(FORK_LIMBS), HUGE_LIMBS);
}

/* Some steps of each job are then huge, and others are short enough to fork. */
static void huge_numbers(void **state) {
    (void)state;
    check_against_one_thread(NULL, 1, 5 * FORK_LIMBS, FORK_LIMBS);
    check_against_one_thread(NULL, 5, 8 * FORK_LIMBS + random_below(FORK_LIMBS), 3 * FORK_LIMBS);
}

/* Carries that run through every piece come from the operands' long runs of one bit. */
static void shared_passes_agree_with_gmp(void **state) {
    (void)state;
    arith ar;
    assert_true(arith_open(&ar, NULL, 3, NULL));
    mpz_t x, y, expected;
    mpz_inits(x, y, expected, NULL);
    big r = {0};
    for (size_t i = 0; i < rounds(24); i++) {
        random_integer(x, DOT_SWEEP_LIMBS - 2 + (i < 4 ? i : random_size(DOT_SWEEP_LIMBS)));
        random_integer(y, i % 2 == 0 ? mpz_size(x) : random_size(2 * DOT_SWEEP_LIMBS));
        const big a = view_of(x), b = view_of(y);
        assert_true(big_add(&ar, &r, &a, &b));
        mpz_add(expected, x, y);
        assert_value(&r, expected);
        assert_true(big_sub(&ar, &r, &a, &r));
        mpz_neg(expected, y);
        assert_value(&r, expected);
        assert_true(big_sub(&ar, &r, &r, &a));
        mpz_sub(expected, expected, x);
        const dot_limb factor = UINT64_MAX - random_below(i % 3 == 0 ? 1 : UINT64_MAX);
        assert_true(big_mul_limb(&ar, &r, &r, factor));
        mpz_mul_ui(expected, expected, factor);
        assert_value(&r, expected);
        const uint64_t bits =
            64 * random_size(2 * DOT_SWEEP_LIMBS) + random_below(64) * (i % 3 > 0);
        assert_true(big_shift_left(&ar, &r, &r, bits));
        mpz_mul_2exp(expected, expected, bits);
        assert_value(&r, expected);
        const uint64_t down = random_below(i % 4 < 2 ? 64 : 640);
        assert_true(big_shift_right(&ar, &r, i % 2 == 0 ? &r : &a, down));
        mpz_tdiv_q_2exp(expected, i % 2 == 0 ? expected : x, down);
        assert_value(&r, expected);
    }
    big_free(&r);
    mpz_clears(x, y, expected, NULL);
    arith_close(&ar);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads), cmocka_unit_test(more_threads_than_cores),
        cmocka_unit_test(the_scalar_engine), cmocka_unit_test(huge_numbers),
        cmocka_unit_test(shared_passes_agree_with_gmp)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
