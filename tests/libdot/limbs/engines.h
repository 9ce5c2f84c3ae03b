/* Runs a cmocka test once on each engine that libdot lists, and reports a skip for one that this
 * CPU lacks:
 *
 *     static void squares(dot_ctx *ctx) { ... }
 *     const engine_test tests[] = {ON_EVERY_ENGINE(squares)};
 *     return RUN_ON_ENGINES(tests, NULL);
 *
 * Build the program twice: with libdot/libcore.la, and with
 * tests/libdot/emulated/libdot-emulated.la and $(EMULATED_CPPFLAGS). The second runs only the
 * emulated engines. */
#ifndef TESTS_LIBDOT_LIMBS_ENGINES_H
#define TESTS_LIBDOT_LIMBS_ENGINES_H

#include "backend/backend.h"
#include "backend/cpu.h"
#include "tests/support/skip.h"

#include <stdio.h>

typedef struct engine_test {
    const char *name;
    void (*run)(dot_ctx *ctx);
    bool only_on_best;
} engine_test;

#define ON_EVERY_ENGINE(test) \
    { #test, test, false }
#define ON_THE_BEST_ENGINE(test) \
    { #test, test, true }

typedef struct engine_case {
    void (*test)(dot_ctx *ctx);
    const char *engine;
    dot_ctx *ctx;
    char name[100];
} engine_case;

static inline void engine_case_run(void **state) {
    engine_case *c = *state;
    const dot_status status = dot_ctx_new(&c->ctx, c->engine, NULL);
    if (status == DOT_UNSUPPORTED_ENGINE)
        skip_because("this CPU cannot run the engine");
    assert_int_equal(status, DOT_OK);
    c->test(c->ctx);
}

static inline int engine_case_end(void **state) {
    dot_ctx_free(((engine_case *)*state)->ctx);
    return 0;
}

typedef bool engine_filter(const dot_backend *backend);

static inline bool is_worth_a_case(const char *engine, engine_filter *wanted) {
    const dot_backend *backend = NULL;
    if (dot_backend_find(&backend, engine) != DOT_OK)
        return true; /* to be reported as skipped */
#ifdef DOT_EMULATED
    if ((backend->needs & (DOT_CPU_AVX512 | DOT_CPU_IFMA)) == 0)
        return false;
#endif
    return wanted == NULL || wanted(backend);
}

static inline int run_on_engines(const engine_test *tests, size_t count, engine_filter *wanted) {
    enum { MOST_CASES = 256 };
    static engine_case cases[MOST_CASES];
    static struct CMUnitTest units[MOST_CASES]; /* cmocka passes over the empty ones */
    size_t used = 0;
    for (const engine_test *t = tests; t < tests + count; t++) {
        for (size_t i = 0; t->only_on_best ? i < 1 : dot_engine_name(i) != NULL; i++) {
            const char *const engine = t->only_on_best ? "dot" : dot_engine_name(i);
            if (!t->only_on_best && !is_worth_a_case(engine, wanted))
                continue;
            assert_true(used < MOST_CASES);
            engine_case *const c = &cases[used];
            *c = (engine_case){.test = t->run, .engine = engine};
            snprintf(c->name, sizeof c->name, "%s on %s", t->name, engine);
            units[used++] = (struct CMUnitTest){c->name, engine_case_run, NULL, engine_case_end, c};
        }
    }
    return cmocka_run_group_tests(units, NULL, NULL);
}

/* `wanted` is NULL, or picks among the engines that can run. */
#define RUN_ON_ENGINES(tests, wanted) run_on_engines(tests, sizeof(tests) / sizeof *(tests), wanted)

#endif
