/* Runs a cmocka test once on each engine, and reports a skip for one that this CPU lacks:
 *
 *     static void squares(dot_ctx *ctx) { ... }
 *     const struct CMUnitTest tests[] = {ON_EVERY_ENGINE(squares)};
 *
 * Build the program twice: with libdot/libcore.la, and with tests/emulated/libdot-emulated.la and
 * $(EMULATED_CPPFLAGS). The second runs only the emulated engines. */
#ifndef TESTS_LIMBS_ENGINES_H
#define TESTS_LIMBS_ENGINES_H

#include "dot.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct engine_case {
    void (*test)(dot_ctx *ctx);
    const char *engine;
    dot_ctx *ctx;
} engine_case;

static inline void engine_case_run(void **state) {
    engine_case *c = *state;
    const dot_status status = dot_ctx_new(&c->ctx, c->engine, NULL);
    if (status == DOT_UNSUPPORTED_ENGINE)
        skip();
    assert_int_equal(status, DOT_OK);
    c->test(c->ctx);
}

static inline int engine_case_end(void **state) {
    dot_ctx_free(((engine_case *)*state)->ctx);
    return 0;
}

#define ON_ENGINE(test, engine)                                                       \
    {                                                                                 \
#test " on " engine, engine_case_run, NULL, engine_case_end, &(engine_case) { \
            test, engine, NULL                                                        \
        }                                                                             \
    }

#define ON_AVX512_ENGINES(test) \
    ON_ENGINE(test, "avx512"), ON_ENGINE(test, "ifma"), ON_ENGINE(test, "ifma256")

#ifdef DOT_EMULATED
#define ON_EVERY_ENGINE(test) ON_AVX512_ENGINES(test)
#else
#define ON_EVERY_ENGINE(test)                                                    \
    ON_ENGINE(test, "scalar"), ON_ENGINE(test, "avx2"), ON_AVX512_ENGINES(test), \
        ON_ENGINE(test, "neon")
#endif

#endif
