/* Results depend neither on the number of threads nor on the engine. */
#include "tests/support/jobs.h"
#include "tests/support/support.h"

#include "integer/thresholds.h"

static void check_against_one_thread(const char *engine, uint32_t threads, size_t limbs) {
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
    check_against_one_thread(NULL, 2, 5 * FORK_LIMBS + random_below(FORK_LIMBS));
}

static void more_threads_than_cores(void **state) {
    (void)state;
    check_against_one_thread(NULL, 7, 5 * FORK_LIMBS + random_below(FORK_LIMBS));
}

static void the_scalar_engine(void **state) {
    (void)state;
    check_against_one_thread("scalar", 3, FORK_LIMBS + random_below(FORK_LIMBS));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_threads),
                                       cmocka_unit_test(more_threads_than_cores),
                                       cmocka_unit_test(the_scalar_engine)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
