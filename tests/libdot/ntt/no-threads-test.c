/* A system on which no thread can start. */
#include "tests/libdot/limbs/engines.h"
#include "tests/libdot/ntt/check.h"

#include <errno.h>

static size_t attempts;

/* Stands in for the C library's, whose declaration is left out because its names differ. */
int pthread_create(void *thread, const void *attributes, void *(*start)(void *), void *argument);

int pthread_create(void *thread, const void *attributes, void *(*start)(void *), void *argument) {
    (void)thread;
    (void)attributes;
    (void)start;
    (void)argument;
    attempts++;
    return EAGAIN;
}

static void only_long_work_asks_and_it_goes_on_alone(void **state) {
    (void)state;
    dot_ctx *ctx = NULL;
    assert_int_equal(dot_ctx_new(&ctx, NULL, NULL), DOT_OK);
    dot_ctx_set_threads(ctx, 8);
    static const size_t lengths[] = {1000, 200000, 200000};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        problem p = problem_new(ctx, SQUARE, lengths[i]);
        assert_int_equal(solve(ctx, &p), DOT_OK);
        assert_int_equal(attempts, i > 0);
        problem_free(&p);
    }
    dot_ctx_free(ctx);
}

int main(void) {
    operands_open();
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_long_work_asks_and_it_goes_on_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
