/* dot_fork, and transforms on several threads. Also run this under ThreadSanitizer. */
#include "sweep.h"
#include "tests/libdot/limbs/engines.h"
#include "tests/libdot/ntt/check.h"
#include "threads.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static dot_ctx *with_threads(uint32_t threads) {
    dot_ctx *ctx = NULL;
    assert_int_equal(dot_ctx_new(&ctx, NULL, NULL), DOT_OK);
    dot_ctx_set_threads(ctx, threads);
    return ctx;
}

static void check(dot_ctx *ctx, call c, size_t limbs) {
    problem p = problem_new(ctx, c, limbs);
    assert_int_equal(solve(ctx, &p), DOT_OK);
    problem_free(&p);
}

/* The workers start under a rounding mode that is wrong for the kernels. */
static void results_do_not_depend_on_threads(void **state) {
    (void)state;
    assert_int_equal(fesetround(FE_UPWARD), 0);
    for (size_t i = 0; i < effort(2 * CALLS); i++) {
        dot_ctx *ctx = with_threads((uint32_t)random_between(2, 7));
        retuned tuning;
        use_ring(ctx, &tuning, i / CALLS % 2 == 1);
        check(ctx, (call)(i % CALLS), random_between(30000, 90000));
        dot_ctx_free(ctx);
    }
    fesetround(FE_TONEAREST);
}

/* Many threads get shorter tasks and take the primes at once, and long wraps share their passes. */
static void many_threads_and_long_wraps(void **state) {
    (void)state;
    dot_ctx *ctx = with_threads(12);
    for (call c = 0; c < CALLS; c++) {
        const bool wraps = c == WRAP || c == WRAPPED_FACTOR;
        check(ctx, c, wraps ? 2 * DOT_SWEEP_LIMBS + 9 : ctx->backend->ntt->complex_limbs + 30000);
    }
    dot_ctx_free(ctx);
}

/* ---- Trees of tasks ---- */

typedef struct tree {
    const problem *problems;
    size_t count, solved;
} tree;

/* The halves are uneven, and the leaves race to build the same tables. */
static void solve_tree(dot_ctx *ctx, void *argument) {
    tree *t = argument;
    if (t->count == 1) {
        t->solved = solve(ctx, t->problems) == DOT_OK;
        return;
    }
    tree low = {t->problems, (t->count + 2) / 3, 0};
    tree high = {t->problems + low.count, t->count - low.count, 0};
    dot_fork(ctx, solve_tree, &low, &high);
    t->solved = low.solved + high.solved;
}

static void forks_nest(void **state) {
    (void)state;
    enum { LEAVES = 24 };
    dot_ctx *ctx = with_threads(1);
    problem problems[LEAVES];
    for (size_t i = 0; i < LEAVES; i++)
        problems[i] = problem_new(ctx, (call)(i % CALLS), random_between(4, 25000));
    static const uint32_t counts[] = {4, 2, 1, 1000};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        dot_ctx_set_threads(ctx, counts[i]);
        tree whole = {problems, LEAVES, 0};
        solve_tree(ctx, &whole);
        assert_int_equal(whole.solved, LEAVES);
    }
    for (size_t i = 0; i < LEAVES; i++)
        problem_free(&problems[i]);
    dot_ctx_free(ctx);
}

static void mark(dot_ctx *ctx, void *marks, size_t begin, size_t end) {
    (void)ctx;
    for (size_t i = begin; i < end; i++)
        ((uint8_t *)marks)[i] += begin % 7 == 0 && end - begin <= 7 ? 1 : 2;
}

static void spread_covers_once(void **state) {
    (void)state;
    dot_ctx *ctx = with_threads(3);
    for (size_t count = 0; count < 200; count++) {
        uint8_t marks[200] = {0};
        dot_spread(ctx, mark, marks, count, 7);
        for (size_t i = 0; i < sizeof marks; i++)
            assert_int_equal(marks[i], i < count);
    }
    dot_ctx_free(ctx);
}

/* ---- Tasks that end only if they run at once ---- */

typedef struct party {
    uint32_t *arrived;
    pthread_t thread;
    bool interruptible;
    struct party *pair; /* to fork in turn, or NULL */
} party;

static void meet(dot_ctx *ctx, void *argument) {
    party *p = argument;
    p->thread = pthread_self();
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    p->interruptible = !sigismember(&blocked, SIGINT);
    __atomic_add_fetch(p->arrived, 1, __ATOMIC_RELAXED);
    while (__atomic_load_n(p->arrived, __ATOMIC_RELAXED) < 2)
        sched_yield();
    if (p->pair != NULL)
        dot_fork(ctx, meet, &p->pair[0], &p->pair[1]);
}

static void a_waiting_thread_helps_and_workers_block_signals(void **state) {
    (void)state;
    dot_ctx *ctx = with_threads(2);
    uint32_t arrived[2] = {0};
    party inner[2] = {{.arrived = &arrived[1]}, {.arrived = &arrived[1]}};
    party outer[2] = {{.arrived = &arrived[0]}, {.arrived = &arrived[0], .pair = inner}};
    alarm(120);
    dot_fork(ctx, meet, &outer[0], &outer[1]);
    alarm(0);
    assert_true(outer[0].interruptible && !outer[1].interruptible);
    assert_true(pthread_equal(inner[0].thread, outer[1].thread));
    assert_true(pthread_equal(inner[1].thread, pthread_self()));
    dot_ctx_free(ctx);
}

typedef struct borrower {
    party party;
    void *scratch;
    size_t bytes_at_start;
} borrower;

static void meet_and_take_scratch(dot_ctx *ctx, void *argument) {
    borrower *b = argument;
    meet(ctx, &b->party);
    b->bytes_at_start = ctx->scratch_bytes;
    b->scratch = dot_scratch(ctx, 1000);
}

static void a_worker_keeps_its_scratch_until_a_trim(void **state) {
    (void)state;
    dot_ctx *ctx = with_threads(2);
    static const size_t expected[] = {0, 1000, 0};
    alarm(120);
    for (size_t turn = 0; turn < 3; turn++) {
        uint32_t arrived = 0;
        borrower pair[2] = {{.party.arrived = &arrived}, {.party.arrived = &arrived}};
        dot_fork(ctx, meet_and_take_scratch, &pair[0], &pair[1]);
        assert_ptr_not_equal(pair[0].scratch, pair[1].scratch);
        assert_int_equal(pair[1].bytes_at_start, expected[turn]);
        if (turn == 1)
            dot_ctx_trim(ctx);
    }
    alarm(0);
    dot_ctx_free(ctx);
}

static void wait_for_all(dot_ctx *ctx, void *missing, size_t begin, size_t end) {
    (void)ctx;
    __atomic_sub_fetch((size_t *)missing, end - begin, __ATOMIC_RELAXED);
    while (__atomic_load_n((size_t *)missing, __ATOMIC_RELAXED) > 0)
        usleep(50);
}

/* A lost ring would leave a task without a thread. The pauses let the workers fall asleep. */
static void every_offer_finds_a_free_thread(void **state) {
    (void)state;
    static const uint32_t counts[] = {2, 3, 5, 70};
    alarm(120);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        dot_ctx *ctx = with_threads(counts[i]);
        for (size_t turn = 0; turn < effort(200) / counts[i]; turn++) {
            dot_spread(ctx, wait_for_all, &(size_t){counts[i]}, counts[i], 1);
            usleep(turn % 8 == 7 ? 3000 : 0);
        }
        dot_ctx_free(ctx);
    }
    alarm(0);
}

/* ---- Sharing ---- */

typedef struct user {
    const dot_factor *factor;
    number b, r;
    dot_status status;
} user;

static void use_factor(dot_ctx *ctx, void *argument) {
    user *u = argument;
    u->status = dot_factor_mul(ctx, u->r.limbs, u->factor, u->b.limbs, u->b.count);
}

static void tasks_share_a_factor(void **state) {
    (void)state;
    const size_t n = 20000;
    dot_ctx *ctx = with_threads(2);
    const number a = number_new(n, RANDOM);
    const number expected = number_new(2 * n, RANDOM);
    dot_factor *f = NULL;
    assert_int_equal(dot_factor_new(ctx, &f, a.limbs, n, 2 * n, DOT_WHOLE), DOT_OK);
    user users[2];
    for (size_t i = 0; i < 2; i++)
        users[i] = (user){f, number_new(n, RANDOM), number_new(2 * n, RANDOM), DOT_INVALID};
    dot_fork(ctx, use_factor, &users[0], &users[1]);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(users[i].status, DOT_OK);
        assert_int_equal(dot_mul(ctx, expected.limbs, a.limbs, n, users[i].b.limbs, n), DOT_OK);
        assert_memory_equal(users[i].r.limbs, expected.limbs, 2 * n * sizeof(dot_limb));
        free(users[i].b.limbs);
        free(users[i].r.limbs);
    }
    dot_factor_free(ctx, f);
    free(a.limbs);
    free(expected.limbs);
    dot_ctx_free(ctx);
}

static void a_child_process_goes_on_alone(void **state) {
    (void)state;
    dot_ctx *ctx = with_threads(2);
    check(ctx, MUL, 40000);
    problem p = problem_new(ctx, MUL, 90000);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        alarm(120);
        dot_ctx_set_threads(ctx, 1);
        const dot_status status = solve(ctx, &p);
        dot_ctx_free(ctx);
        _exit(status);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    problem_free(&p);
    dot_ctx_free(ctx);
}

int main(void) {
    operands_open();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_do_not_depend_on_threads),
        cmocka_unit_test(many_threads_and_long_wraps),
        cmocka_unit_test(forks_nest),
        cmocka_unit_test(spread_covers_once),
        cmocka_unit_test(a_waiting_thread_helps_and_workers_block_signals),
        cmocka_unit_test(a_worker_keeps_its_scratch_until_a_trim),
        cmocka_unit_test(every_offer_finds_a_free_thread),
        cmocka_unit_test(tasks_share_a_factor),
        cmocka_unit_test(a_child_process_goes_on_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
