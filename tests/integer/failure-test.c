/* Failed allocations and Ctrl-C leave results alone and the arith usable. */
#include "tests/support/jobs.h"
#include "tests/support/support.h"

#include "integer/thresholds.h"
#include "tests/scarcity/scarcity.h"

static volatile sig_atomic_t cancelled;
static fault_kind mishap;

/* True if the job failed. Either way a second try gives the right answer. */
static bool try_with_mishap(job *work, const big *a, const big *b, mpz_srcptr expected,
                            uint64_t when) {
    arith ar;
    big r = {0};
    assert_true(arith_open(&ar, NULL, 1, &cancelled) && big_set_limb(&ar, &r, 42));
    memory_ration =
        (ration){.first_refused = when, .cancels = mishap == FAULT_INTERRUPTED ? &cancelled : NULL};
    const bool failed = !work(&ar, &r, a, b);
    memory_ration = (ration){0};
    cancelled = 0;
    if (failed) {
        assert_int_equal(ar.fault.kind, mishap);
        assert_true(r.size == 1 && r.limbs[0] == 42 && !r.negative);
        assert_true(work(&ar, &r, a, b));
    }
    assert_value(&r, expected);
    big_free(&r);
    arith_close(&ar);
    return failed;
}

/* Strikes at each allocation of each job in turn, or at a sample where there are many. */
static void check_jobs(fault_kind kind, size_t limbs, uint64_t most_tries) {
    mpz_t x, y, view;
    mpz_inits(x, y, NULL);
    random_natural(x, 2 * limbs);
    random_natural(y, limbs);
    const big a = view_of(x);
    const big b = view_of(y);
    size_t failures = 0;
    mishap = kind;
    for (job *const *work = jobs; *work != NULL; work++) {
        arith ar;
        big expected = {0};
        assert_true(arith_open(&ar, NULL, 1, NULL));
        const uint64_t before = memory_ration.requests;
        assert_true((*work)(&ar, &expected, &a, &b));
        const uint64_t count = memory_ration.requests - before;
        const uint64_t step = count / rounds(most_tries) + 1;
        for (uint64_t when = 1 + random_below(step); when <= count; when += step)
            failures += try_with_mishap(*work, &a, &b, big_as_mpz(view, &expected), when);
        big_free(&expected);
        arith_close(&ar);
    }
    assert_true(failures > 0);
    mpz_clears(x, y, NULL);
}

static void out_of_memory(void **state) {
    (void)state;
    check_jobs(FAULT_NO_MEMORY, 4, 1000);
    check_jobs(FAULT_NO_MEMORY, NEWTON_ROOT_LIMBS, 50);
}

static void interruption(void **state) {
    (void)state;
    check_jobs(FAULT_INTERRUPTED, NEWTON_ROOT_LIMBS, 20);
}

static void a_steady_loop_allocates_nothing(void **state) {
    (void)state;
    arith *ar = &test_arith;
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    for (size_t limbs = 2; limbs <= 100; limbs += 7) {
        random_natural(x, 2 * limbs);
        random_natural(y, limbs);
        const big a = view_of(x);
        const big b = view_of(y);
        big r = {0};
        uint64_t when_warm = 0;
        for (size_t turn = 0; turn < 40; turn++) {
            when_warm = turn == 30 ? memory_ration.requests : when_warm;
            assert_true(big_mul(ar, &r, &a, &b) && big_add(ar, &r, &r, &a) &&
                        big_div_pow10(ar, &r, &r, 19 * limbs) && big_mul_limb(ar, &r, &r, 3) &&
                        big_divide(ar, &r, NULL, &r, &b));
        }
        assert_int_equal(memory_ration.requests, when_warm);
        big_free(&r);
    }
    mpz_clears(x, y, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(out_of_memory),
                                       cmocka_unit_test(interruption),
                                       cmocka_unit_test(a_steady_loop_allocates_nothing)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
