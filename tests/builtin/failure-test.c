/* Failed allocations and Ctrl-C. */
#include "caller.h"

#include "integer/isolate.h"
#include "tests/scarcity/scarcity.h"
#include "tests/support/support.h"

#include <unistd.h>

static const char *const argument_lists[][BUILTIN_MOST_ARGUMENTS] = {
    {"2", "3", "4", "0", "2"},
    {".25", "1.5", "1", "0", "1"},
    {"900", "450", "30", "0", "0"},
    {"-123456789012345678901234567890123456789012345678901234567891.00", "7.0", "41", "0", "1"},
};

/* True if the call met the failure. If it still succeeds, its result is the one expected. */
static bool try_with_failure(const builtin *callee, const char *const *arguments, bool is_exact,
                             uint64_t when, value *expected) {
    arith ar;
    caller c;
    assert_true(arith_open(&ar, NULL, 1, NULL));
    caller_open(&c, &ar);
    c.rt.is_exact = is_exact;
    for (size_t i = 0; i < BUILTIN_MOST_ARGUMENTS; i++)
        caller_set(&c, i, arguments[i]);
    for (size_t i = 0; i < 2; i++)
        assert_true(array_store(&ar, &c.elements, i, &c.arguments[i]));
    memory_ration = (ration){.first_refused = when};
    const bool ok = caller_run(&c, callee, 110);
    const bool met = when == 0 || has_refused(&memory_ration);
    memory_ration = (ration){0};
    int32_t order = 0;
    if (!ok)
        assert_true(ar.fault.kind == FAULT_ERROR || (met && ar.fault.kind == FAULT_NO_MEMORY));
    else if (when == 0)
        assert_true(value_copy(&ar, expected, &c.result));
    else if (value_is_num(expected))
        assert_true(num_compare(&ar, &order, &expected->number, &c.result.number) && order == 0);
    caller_close(&c);
    arith_close(&ar);
    return met;
}

static void fail_each_allocation(bool is_exact) {
    const builtin_topic *topic;
    for (size_t t = 0; (topic = builtin_topic_at(t)) != NULL; t++) {
        for (const builtin *row = topic->functions; row < topic->functions + topic->count; row++) {
            if (row->origin == BUILTIN_KEYWORD && row->answer == NULL)
                continue; /* read() and random() cannot be replayed */
            for (size_t i = 0; i < COUNT_OF(argument_lists); i++) {
                value expected = {0};
                uint64_t when = 0;
                while (try_with_failure(row, argument_lists[i], is_exact, when, &expected))
                    when++;
                if (when <= 1)
                    fail_msg("%s() met no failure", row->name);
                value_free(&expected);
            }
        }
    }
}

static void every_function_survives_every_failed_allocation(void **state) {
    (void)state;
    fail_each_allocation(false);
}

static void so_it_does_in_exact_mode(void **state) {
    (void)state;
    fail_each_allocation(true);
}

static void small_calls_allocate_nothing_in_a_steady_loop(void **state) {
    (void)state;
    static const char *const names[] = {"abs",  "max",  "mod",    "round", "gcd",    "lcm",
                                        "band", "bshl", "brol32", "bnot",  "s",      "c",
                                        "a",    "l",    "e",      "rand",  "i2rand", "popcount"};
    caller c;
    caller_open(&c, &test_arith);
    caller_set(&c, 0, "12.25");
    caller_set(&c, 1, "9");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        uint64_t when_warm = 0;
        for (size_t turn = 0; turn < 10; turn++) {
            when_warm = turn == 5 ? memory_ration.requests : when_warm;
            assert_true(caller_run(&c, builtin_find(names[i]), 20));
        }
        assert_int_equal(memory_ration.requests, when_warm);
    }
    caller_close(&c);
}

/* ---- Isolation ---- */

static volatile sig_atomic_t cancelled;

static void cancel(int signal_number) {
    cancelled = signal_number;
}

typedef enum fate { ANSWERS, REFUSES, DIES, NEVER_ENDS } fate;

/* The answer is longer than a pipe holds. */
static bool meet_fate(arith *ar, big *r, const void *argument) {
    switch (*(const fate *)argument) {
    case ANSWERS:
        return big_set_limb(ar, r, 0) && big_sub_limb(ar, r, r, 3) && big_pow(ar, r, r, 1000001);
    case REFUSES:
        return fault_raise(&ar->fault, "refused");
    case DIES:
        _exit(1);
    default:
        kill(getppid(), SIGINT);
        for (;;)
            pause();
    }
}

static void isolated_work_answers_fails_and_is_cancelled(void **state) {
    (void)state;
    static const fault_kind kinds[] = {
        [REFUSES] = FAULT_ERROR, [DIES] = FAULT_NO_MEMORY, [NEVER_ENDS] = FAULT_INTERRUPTED};
    arith ar;
    assert_true(arith_open(&ar, NULL, 2, &cancelled));
    ar.must_stay_interruptible = true;
    signal(SIGINT, cancel);
    mpz_t expected;
    mpz_init_set_si(expected, -3);
    mpz_pow_ui(expected, expected, 1000001);
    big r = {0};
    for (fate f = ANSWERS; f <= NEVER_ENDS; f++) {
        assert_int_equal(big_isolate(&ar, &r, meet_fate, &f, true), f == ANSWERS);
        assert_int_equal(ar.fault.kind, kinds[f]);
        assert_value(&r, expected);
    }
    signal(SIGINT, SIG_DFL);
    big_free(&r);
    mpz_clear(expected);
    arith_close(&ar);
}

static void an_isolated_function_gives_the_same_answer(void **state) {
    (void)state;
    caller callers[2];
    for (size_t i = 0; i < 2; i++) {
        caller_open(&callers[i], &test_arith);
        caller_set(&callers[i], 0, "3");
        caller_set(&callers[i], 1, "-1.5");
        test_arith.must_stay_interruptible = i == 0;
        assert_true(caller_run(&callers[i], builtin_find("j"), 2000));
    }
    mpz_t view;
    assert_value(callers[0].result.number.heap, big_as_mpz(view, callers[1].result.number.heap));
    caller_close(&callers[0]);
    caller_close(&callers[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_survives_every_failed_allocation),
        cmocka_unit_test(so_it_does_in_exact_mode),
        cmocka_unit_test(small_calls_allocate_nothing_in_a_steady_loop),
        cmocka_unit_test(isolated_work_answers_fails_and_is_cancelled),
        cmocka_unit_test(an_isolated_function_gives_the_same_answer)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
