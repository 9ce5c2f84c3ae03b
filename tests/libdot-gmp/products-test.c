/* GMP on a lent context, against GMP with none. This program is linked as dotbc is. */
#include "libdot-gmp/loan.h"
#include "libdot-gmp/own.h"
#include "libdot-gmp/product.h"
#include "libdot-gmp/thresholds.h"
#include "tests/libdot-gmp/operations.h"
#include "tests/libdot-gmp/watch.h"
#include "tests/support/skip.h"
#include "tests/support/support.h"

#include <string.h>

dot_gmp_mulmod_bnm1 __gmpn_mulmod_bnm1;                     /* NOLINT */
dot_gmp_mulmod_bnm1_next_size __gmpn_mulmod_bnm1_next_size; /* NOLINT */

static size_t allocations, failing_every;
static volatile sig_atomic_t cancel;

static void *allocate(void *user, size_t bytes) {
    allocations++;
    if (failing_every > 0 && allocations % failing_every == 0)
        return NULL;
    return mem_for_libdot.allocate(user, bytes);
}

static void release(void *user, void *block, size_t bytes) {
    mem_for_libdot.release(user, block, bytes);
}

static const dot_allocator rationed = {allocate, release, NULL};
static dot_gmp_loan loan = {.allocator = &rationed};

static int end_loan(void **state) {
    (void)state;
    dot_gmp_lend((dot_gmp_loan){0});
    dot_ctx_free(loan.ctx);
    loan.ctx = NULL;
    failing_every = 0;
    cancel = 0;
    return 0;
}

static void lend(const char *engine) {
    if (dot_ctx_new(&loan.ctx, engine, &rationed) != DOT_OK)
        skip_because("this CPU cannot run the engine");
    dot_ctx_set_cancel(loan.ctx, &cancel);
    dot_gmp_lend(loan);
}

static void compare_operations(size_t most_limbs) {
    const unsigned long seed = random_below(UINT32_MAX);
    for (const operation *op = operations; op->name != NULL; op++) {
        for (const size_t *n = operation_lengths; *n != 0; n++) {
            if (*n > op->most_limbs || *n > most_limbs)
                continue;
            dot_gmp_lend((dot_gmp_loan){0});
            const uint64_t expected = operation_digest(op, *n, seed);
            dot_gmp_lend(loan);
            if (operation_digest(op, *n, seed) != expected)
                fail_msg("%s differs on %zu limbs", op->name, *n);
        }
    }
}

static void operations_agree(void **engine) {
    lend(*engine);
    assert_true(libdot_is_under_gmp());
    for (size_t i = 0; i < rounds(1); i++)
        compare_operations(SIZE_MAX);
}

/* What GMP's callers assume when they size their scratch and undo the wrap. */
static void wrapped_sizes_rise_and_stay_close(void **engine) {
    lend(*engine);
    mp_size_t last = 0;
    for (mp_size_t n = 1; n < (mp_size_t)1 << 31; n += 1 + n / 4096) {
        const mp_size_t size = __gmpn_mulmod_bnm1_next_size(n);
        assert_in_range(size, n > last ? n : last, n + n / 3);
        last = size;
    }
}

static void assert_wraps_as_gmp_does(const mp_limb_t *a, mp_size_t an, const mp_limb_t *b,
                                     mp_size_t bn, mp_size_t rn) {
    const size_t bytes = (size_t)(an + bn < rn ? an + bn : rn) * sizeof *a;
    mp_limb_t *ours = test_malloc(bytes), *theirs = test_malloc(bytes);
    mp_limb_t *scratch = test_malloc((size_t)(2 * rn + 4) * sizeof *a);
    __gmpn_mulmod_bnm1(ours, rn, a, an, b, bn, scratch);
    dot_gmp_lend((dot_gmp_loan){0});
    __gmpn_mulmod_bnm1(theirs, rn, a, an, b, bn, scratch);
    dot_gmp_lend(loan);
    assert_memory_equal(ours, theirs, bytes);
    test_free(ours);
    test_free(theirs);
    test_free(scratch);
}

static void a_wrapped_product_writes_zero_as_gmp_does(void **engine) {
    enum { MOST = 1400 };
    static mp_limb_t zero[MOST], ones[MOST], ends[MOST], noise[MOST];
    lend(*engine);
    memset(ones, 0xff, sizeof ones);
    mpn_random(noise, MOST);
    for (mp_size_t n = DOT_GMP_WRAP_LIMBS; n < 1000; n += 111) {
        const mp_size_t rn = n % 2 == 0 ? __gmpn_mulmod_bnm1_next_size(n) : n, half = rn / 2;
        memset(ends, 0, sizeof ends);
        ends[0] = ends[half] = 1;
        assert_wraps_as_gmp_does(ends, half + 1, ones, half, rn); /* (B^h + 1) (B^h - 1) */
        assert_wraps_as_gmp_does(ones, rn, noise, rn - 1, rn);
        assert_wraps_as_gmp_does(ones, rn, zero, rn, rn);
        assert_wraps_as_gmp_does(zero, rn, noise, 1, rn);
        assert_wraps_as_gmp_does(noise, half, ones, half - 5, rn); /* too short to wrap */
    }
}

static void gmp_steps_in_when_memory_fails(void **state) {
    (void)state;
    lend(NULL);
    failing_every = 1;
    assert_false(libdot_is_under_gmp());
    compare_operations(2000);
    failing_every = 3;
    compare_operations(2000);
}

static void a_cancelled_context_finishes_the_product_and_keeps_its_flag(void **state) {
    (void)state;
    lend(NULL);
    cancel = 1;
    assert_int_equal(libdot_is_under_gmp(), dot_gmp_wins(loan.ctx));
    static dot_limb a[20000], r[40000];
    assert_int_equal(dot_sqr(loan.ctx, r, a, COUNT_OF(a)), DOT_CANCELLED);
}

static void the_scalar_engine_leaves_the_work_to_gmp(void **state) {
    (void)state;
    lend("scalar");
    assert_false(libdot_is_under_gmp());
}

#define TEST(name) cmocka_unit_test_teardown(name, end_loan)
#define ON(name, engine) \
    { #name " on " engine, name, NULL, end_loan, engine }
#define ON_WINNERS(name) ON(name, "avx2"), ON(name, "avx512"), ON(name, "ifma")

int main(void) {
    watch_gmp();
    const struct CMUnitTest tests[] = {
        ON_WINNERS(operations_agree),
        ON_WINNERS(wrapped_sizes_rise_and_stay_close),
        ON_WINNERS(a_wrapped_product_writes_zero_as_gmp_does),
        TEST(gmp_steps_in_when_memory_fails),
        TEST(a_cancelled_context_finishes_the_product_and_keeps_its_flag),
        TEST(the_scalar_engine_leaves_the_work_to_gmp),
    };
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
