/* Which of dotbc's calls have libdot under GMP. This program is linked as dotbc is. */
#include "cli/bench/race.h"
#include "cli/command.h"
#include "integer/isolate.h"
#include "libdot-gmp/product.h"
#include "tests/libdot-gmp/watch.h"
#include "tests/support/skip.h"
#include "tests/support/support.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static arith ar;

static int close_arith(void **state) {
    (void)state;
    arith_close(&ar);
    return 0;
}

static void serve(uint32_t threads) {
    assert_true(arith_open(&ar, NULL, threads, NULL));
    if (!dot_gmp_wins(ar.dot))
        skip_because("this CPU cannot run the engine");
    arith_serve_gmp(&ar);
}

static void an_arith_serves_until_it_is_closed(void **state) {
    (void)state;
    serve(1);
    arith other;
    assert_true(arith_open(&other, "scalar", 1, NULL));
    arith_close(&other);
    assert_true(libdot_is_under_gmp());
    arith_close(&ar);
    assert_false(libdot_is_under_gmp());
}

static bool fork_and_multiply(arith *task_arith, void *argument) {
    const int depth = *(int *)argument;
    int below = depth - 1;
    return (depth == 0 || arith_fork(task_arith, fork_and_multiply, &below, &below, true)) &&
           dot_gmp_engine() == task_arith->dot && libdot_is_under_gmp();
}

static void each_task_is_served_by_its_own_context(void **state) {
    (void)state;
    serve(4);
    assert_true(fork_and_multiply(&ar, &(int){4}));
}

static bool report_service(arith *child_arith, big *r, const void *parent) {
    return big_set_limb(child_arith, r,
                        getpid() != *(const pid_t *)parent &&
                            dot_gmp_engine() == child_arith->dot && libdot_is_under_gmp());
}

static void an_isolated_child_is_served_by_its_own_context(void **state) {
    (void)state;
    serve(2);
    assert_true(libdot_is_under_gmp()); /* which starts a thread that the child will lack */
    ar.must_stay_interruptible = true;
    big served = {0};
    assert_true(big_isolate(&ar, &served, report_service, &(pid_t){getpid()}, true));
    assert_int_equal(served.size, 1);
    big_free(&served);
}

/* ---- dotbc bench, with a race that runs each racer once and counts its products on libdot ---- */

static size_t products, races_left, their_products, our_products, served_checks;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
bool __real_dot_gmp_multiply(dot_ctx *ctx, const dot_allocator *allocator,
                             const dot_gmp_product *p);

bool __wrap_dot_gmp_multiply(dot_ctx *ctx, const dot_allocator *allocator,
                             const dot_gmp_product *p) {
    __atomic_fetch_add(&products, 1, __ATOMIC_RELAXED);
    return __real_dot_gmp_multiply(ctx, allocator, p);
}

bool __wrap_race(racer *racers, size_t count, double seconds) {
    (void)seconds;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        products = 0;
        ok = racers[i].run(racers[i].state, 1);
        racers[i].best = 1;
        *(i == 0 ? &their_products : &our_products) += products; /* The rival is first. */
    }
    served_checks += libdot_is_under_gmp(); /* The answers are compared next. */
    return ok && --races_left > 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void run_bench(const char *suite, size_t races) {
    fflush(stdout);
    const int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO),
              sink = open("/dev/null", O_WRONLY);
    dup2(sink, STDOUT_FILENO);
    dup2(sink, STDERR_FILENO);
    races_left = races;
    arith_serve_gmp(&ar);
    command_bench(&ar, &(command_line){.operands = &(char *){(char *)suite}, .operand_count = 1});
    fflush(stdout);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    close(out);
    close(err);
    close(sink);
    assert_int_equal(races_left, 0);
}

static void the_benchmarks_race_plain_gmp(void **state) {
    (void)state;
    serve(1);
    run_bench("long", 3);
    run_bench("operators", 14);
    assert_int_equal(their_products, 0);
    assert_int_equal(served_checks, 0);
    assert_int_not_equal(our_products, 0);
}

#define TEST(name) cmocka_unit_test_teardown(name, close_arith)

int main(void) {
    watch_gmp();
    const struct CMUnitTest tests[] = {
        TEST(an_arith_serves_until_it_is_closed),
        TEST(each_task_is_served_by_its_own_context),
        TEST(an_isolated_child_is_served_by_its_own_context),
        TEST(the_benchmarks_race_plain_gmp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
