/* What the real functions ask of memory, and what they keep after a failure or Ctrl-C. */
#include "tests/scarcity/scarcity.h"
#include "tests/support/support.h"

#include "real/real.h"

static const real_function functions[] = {REAL_EXP, REAL_LOG, REAL_SIN, REAL_ATAN};

/* More than any method waits for before it makes its tables. */
enum { WARMING_CALLS = 30 };

/* sqrt(n), which fills its places. */
static void set_long_argument(num *x, int64_t n, uint32_t places) {
    const num square = num_of_word(n, 0);
    assert_true(num_sqrt(&test_arith, x, &square, places));
}

static void steady_loops_allocate_nothing(void **state) {
    (void)state;
    num x = {0}, r = {0};
    const uint32_t scales[] = {30, 45, 67, 100, 150, 225, 337, 505, 757, 1135, 1702, 2553, 3000};
    for (size_t k = 0; k < COUNT_OF(scales); k++) {
        const uint32_t places = scales[k];
        set_long_argument(&x, 2, places);
        for (size_t i = 0; i < COUNT_OF(functions); i++) {
            uint64_t when_warm = 0;
            for (size_t turn = 0; turn < WARMING_CALLS + 3; turn++) {
                when_warm = turn == WARMING_CALLS ? memory_ration.requests : when_warm;
                assert_true(real_cut(&test_arith, &r, functions[i], &x, NULL, places));
            }
            assert_int_equal(memory_ration.requests, when_warm);
        }
    }
    num_free(&x);
    num_free(&r);
}

typedef struct trial {
    real_function f;
    num x, expected;
    uint32_t places, calls;
} trial;

static void assert_expected(const trial *t, const num *r) {
    int32_t order;
    assert_true(num_compare(&test_arith, &order, r, &t->expected) && order == 0);
}

/* That allocation fails, or raises the cancel flag. Whatever tables were half made by then, the
 * next call must be right. True if the calls came that far. */
static bool try_with_failure(const trial *t, uint64_t when, bool cancels) {
    volatile sig_atomic_t flag = 0;
    arith ar;
    num r = {0};
    assert_true(arith_open(&ar, NULL, 1, &flag));
    memory_ration = (ration){.first_refused = when, .cancels = cancels ? &flag : NULL};
    bool ok = true;
    for (uint32_t i = 0; ok && i < t->calls; i++)
        ok = real_cut(&ar, &r, t->f, &t->x, NULL, t->places);
    const bool met = has_refused(&memory_ration);
    memory_ration = (ration){0};
    flag = 0;
    if (!ok) {
        assert_true(met && ar.fault.kind == (cancels ? FAULT_INTERRUPTED : FAULT_NO_MEMORY));
        assert_true(real_cut(&ar, &r, t->f, &t->x, NULL, t->places));
    }
    assert_expected(t, &r);
    num_free(&r);
    arith_close(&ar);
    return met;
}

static void tables_survive_failures_and_interrupts(void **state) {
    (void)state;
    static const struct {
        uint32_t argument_places, places, calls;
    } sizes[] = {{200, 200, WARMING_CALLS}, {1000, 1000, 4}, {13000, 13000, 1}, {1, 13000, 1}};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        for (size_t j = 0; j < COUNT_OF(sizes); j++) {
            trial t = {.f = functions[i], .places = sizes[j].places, .calls = sizes[j].calls};
            set_long_argument(&t.x, 3, sizes[j].argument_places);
            assert_true(real_cut(&test_arith, &t.expected, t.f, &t.x, NULL, t.places));
            uint64_t when = 1;
            while (try_with_failure(&t, when, random_below(2) == 0))
                when += 1 + random_below(1 + when / 4);
            assert_true(when > 1);
            num_free(&t.x);
            num_free(&t.expected);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(steady_loops_allocate_nothing),
                                       cmocka_unit_test(tables_survive_failures_and_interrupts)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
