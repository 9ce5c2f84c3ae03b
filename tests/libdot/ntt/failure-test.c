/* Allocations that fail, and work that is cancelled. */
#include "tests/libdot/limbs/engines.h"
#include "tests/libdot/ntt/check.h"

#include <stdlib.h>

/* Counts down to one allocation, which either fails or raises the cancel flag. */
typedef struct saboteur {
    int64_t countdown, live_bytes;
    bool cancels;
    volatile sig_atomic_t cancel;
} saboteur;

static void *allocate(void *user, size_t bytes) {
    saboteur *s = user;
    if (__atomic_sub_fetch(&s->countdown, 1, __ATOMIC_RELAXED) == 0) {
        if (!s->cancels)
            return NULL;
        __atomic_store_n(&s->cancel, 1, __ATOMIC_RELAXED);
    }
    void *block = NULL;
    if (posix_memalign(&block, 64, bytes) != 0)
        abort();
    __atomic_add_fetch(&s->live_bytes, (int64_t)bytes, __ATOMIC_RELAXED);
    return block;
}

static void release(void *user, void *block, size_t bytes) {
    __atomic_sub_fetch(&((saboteur *)user)->live_bytes, (int64_t)bytes, __ATOMIC_RELAXED);
    free(block);
}

/* The calls that ended in an error, over a strike at each allocation in turn. After each the same
 * context must give the right result, and at the end must have freed all that it took. */
static size_t strike_in_turn(call c, size_t limbs, bool complex, bool cancels, uint32_t threads) {
    size_t errors = 0;
    problem p = {0};
    for (int64_t strike = 1;; strike++) {
        saboteur s = {.cancels = cancels};
        dot_ctx *ctx = NULL;
        retuned tuning;
        assert_int_equal(dot_ctx_new(&ctx, NULL, &(dot_allocator){allocate, release, &s}), DOT_OK);
        if (!use_ring(ctx, &tuning, complex))
            use_ring(ctx, &tuning, false);
        dot_ctx_set_cancel(ctx, &s.cancel);
        dot_ctx_set_threads(ctx, threads);
        /* A wrapped product of short operands might need neither memory nor a transform. */
        while (p.rn == 0 || ((c == WRAP || c == WRAP_SQUARE) && p.x[0].count < p.rn)) {
            problem_free(&p);
            p = problem_new(ctx, c, limbs);
        }
        s.countdown = strike;
        const dot_status status = solve(ctx, &p);
        const bool struck = s.countdown <= 0;
        if (status != DOT_OK) {
            assert_true(struck);
            assert_int_equal(status, cancels ? DOT_CANCELLED : DOT_NO_MEMORY);
            s.cancel = 0;
            assert_int_equal(solve(ctx, &p), DOT_OK);
            errors++;
        }
        dot_ctx_free(ctx);
        assert_int_equal(s.live_bytes, 0);
        if (!struck)
            break;
    }
    problem_free(&p);
    return errors;
}

static void strike_every_call(bool cancels) {
    for (call c = 0; c < CALLS; c++) {
        assert_true(strike_in_turn(c, 1500, false, cancels, 1) > 0);
        assert_true(strike_in_turn(c, 1500, true, cancels, 1) > 0);
    }
    assert_true(strike_in_turn(FACTOR, 20000, true, cancels, 3) > 0);
}

static void each_allocation_fails_in_turn(void **state) {
    (void)state;
    strike_every_call(false);
}

static void cancelled_at_each_allocation(void **state) {
    (void)state;
    strike_every_call(true);
}

static void no_memory_for_a_context(void **state) {
    (void)state;
    saboteur s = {.countdown = 1};
    dot_ctx *ctx = NULL;
    assert_int_equal(dot_ctx_new(&ctx, NULL, &(dot_allocator){allocate, release, &s}),
                     DOT_NO_MEMORY);
    assert_null(ctx);
}

static void lengths_out_of_range_are_refused(void **state) {
    (void)state;
    const dot_limb a[] = {1, 2, 3}, untouched[8] = {0};
    dot_limb r[8] = {0};
    dot_ctx *ctx = NULL;
    dot_factor *f = NULL;
    assert_int_equal(dot_ctx_new(&ctx, NULL, NULL), DOT_OK);
    assert_int_equal(dot_mul(ctx, r, a, 3, a, 0), DOT_INVALID);
    assert_int_equal(dot_mul(ctx, r, a, 0, a, 3), DOT_INVALID);
    assert_int_equal(dot_sqr(ctx, r, a, 0), DOT_INVALID);
    assert_int_equal(dot_mul_wrap(ctx, r, 2, a, 3, a, 1), DOT_INVALID);
    assert_int_equal(dot_mul_wrap(ctx, r, 2, a, 1, a, 0), DOT_INVALID);
    assert_int_equal(dot_factor_new(ctx, &f, a, 0, 4, DOT_WHOLE), DOT_INVALID);
    assert_int_equal(dot_factor_new(ctx, &f, a, 3, 2, DOT_WRAPPED), DOT_INVALID);
    assert_int_equal(dot_factor_new(ctx, &f, a, 1, 2, (dot_fit)2), DOT_INVALID);
    for (dot_fit fit = DOT_WHOLE; fit <= DOT_WRAPPED; fit++) {
        assert_int_equal(dot_factor_new(ctx, &f, a, 1, 2, fit), DOT_OK);
        assert_int_equal(dot_factor_mul(ctx, r, f, a, 0), DOT_INVALID);
        assert_int_equal(dot_factor_mul(ctx, r, f, a, fit == DOT_WHOLE ? 2 : 3), DOT_INVALID);
        dot_factor_free(ctx, f);
    }
    assert_memory_equal(r, untouched, sizeof r);
    dot_ctx_free(ctx);
}

static void a_factor_is_refused_by_another_context(void **state) {
    (void)state;
    const dot_limb a = 3;
    dot_limb r[2];
    dot_ctx *maker = NULL, *other = NULL;
    dot_factor *f = NULL;
    assert_int_equal(dot_ctx_new(&maker, "scalar", NULL), DOT_OK);
    assert_int_equal(dot_ctx_new(&other, NULL, NULL), DOT_OK);
    assert_int_equal(dot_factor_new(maker, &f, &a, 1, 2, DOT_WHOLE), DOT_OK);
    assert_int_equal(dot_factor_mul(other, r, f, &a, 1), DOT_INVALID);
    assert_int_equal(dot_factor_mul(maker, r, f, &a, 1), DOT_OK);
    dot_factor_free(maker, f);
    dot_ctx_free(maker);
    dot_ctx_free(other);
}

/* A ring that raises the flag in its first leaves, and counts the work that follows. */
static struct {
    const dot_ntt_ring *real;
    volatile sig_atomic_t cancel;
    size_t leaf_elements;
} spy;

static void cancel_and_multiply(const dot_ntt_nodes *nodes, void *r, const void *a, const void *b) {
    spy.cancel = 1;
    spy.leaf_elements += nodes->count * nodes->radix * nodes->part;
    spy.real->multiply(nodes, r, a, b);
}

static void cancelled_in_mid_transform(void **state) {
    (void)state;
    dot_ctx *ctx = NULL;
    retuned tuning;
    assert_int_equal(dot_ctx_new(&ctx, NULL, NULL), DOT_OK);
    use_ring(ctx, &tuning, false);
    spy.real = tuning.kernels.modular;
    dot_ntt_ring ring = *spy.real;
    ring.multiply = cancel_and_multiply;
    tuning.kernels.modular = &ring;
    dot_ctx_set_cancel(ctx, &spy.cancel);
    problem p = problem_new(ctx, SQUARE, 1000000);
    assert_int_equal(solve(ctx, &p), DOT_CANCELLED);
    assert_in_range(spy.leaf_elements, 1, 1 << 15);
    problem_free(&p);
    dot_ctx_free(ctx);
}

/* The memory that a call leaves held: after making a factor, or after a product. */
static int64_t bytes_held(call c, bool complex, bool is_frugal) {
    enum { LIMBS = 6000 };
    saboteur s = {0};
    dot_ctx *ctx = NULL;
    retuned tuning;
    assert_int_equal(dot_ctx_new(&ctx, NULL, &(dot_allocator){allocate, release, &s}), DOT_OK);
    if (!use_ring(ctx, &tuning, complex))
        use_ring(ctx, &tuning, false);
    if (is_frugal)
        ctx->shared->retained_bytes = ctx->shared->most_kept_bytes = LIMBS;
    problem p = problem_new(ctx, c, LIMBS);
    assert_int_equal(solve(ctx, &p), DOT_OK);
    int64_t held = (int64_t)ctx->scratch_bytes;
    if (c != MUL) {
        dot_factor *f = NULL;
        held = -s.live_bytes;
        assert_int_equal(dot_factor_new(ctx, &f, p.x[0].limbs, p.x[0].count, p.rn,
                                        c == FACTOR ? DOT_WHOLE : DOT_WRAPPED),
                         DOT_OK);
        held += s.live_bytes;
        dot_factor_free(ctx, f);
    }
    problem_free(&p);
    dot_ctx_free(ctx);
    return held;
}

static void past_its_limits_a_context_keeps_no_scratch_and_no_spectrum(void **state) {
    (void)state;
    static const call calls[] = {MUL, FACTOR, WRAPPED_FACTOR};
    for (size_t i = 0; i < 2 * sizeof calls / sizeof *calls; i++) {
        assert_true(bytes_held(calls[i / 2], i % 2 == 1, false) > 20000);
        assert_true(bytes_held(calls[i / 2], i % 2 == 1, true) < 1000);
    }
}

int main(void) {
    operands_open();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(past_its_limits_a_context_keeps_no_scratch_and_no_spectrum),
        cmocka_unit_test(each_allocation_fails_in_turn),
        cmocka_unit_test(cancelled_at_each_allocation),
        cmocka_unit_test(no_memory_for_a_context),
        cmocka_unit_test(lengths_out_of_range_are_refused),
        cmocka_unit_test(a_factor_is_refused_by_another_context),
        cmocka_unit_test(cancelled_in_mid_transform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
