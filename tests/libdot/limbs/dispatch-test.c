/* The choice of engine, against the compiler's own detection of the CPU. */
#include "tests/libdot/limbs/engines.h"

#include <stdbool.h>
#include <string.h>

/* The engines that this CPU runs, best first. */
static size_t runnable(const char **names) {
    size_t count = 0;
#ifdef __x86_64__
#define HAS(feature) __builtin_cpu_supports(feature)
    const bool avx2 = HAS("avx2") && HAS("fma") && HAS("bmi2");
    const bool avx512 =
        avx2 && HAS("avx512f") && HAS("avx512dq") && HAS("avx512vl") && HAS("avx512bw");
    if (avx512 && HAS("avx512ifma")) {
        names[count++] = "ifma";
        names[count++] = "ifma256";
    }
    if (avx512)
        names[count++] = "avx512";
    if (avx2)
        names[count++] = "avx2";
#endif
    names[count++] = "scalar";
#ifdef __aarch64__
    names[count++] = "neon";
#endif
    return count;
}

static void expect_engine(const char *asked, dot_status status, const char *given) {
    dot_ctx *ctx;
    assert_int_equal(dot_ctx_new(&ctx, asked, NULL), status);
    if (status == DOT_OK)
        assert_string_equal(dot_ctx_engine(ctx), given);
    else
        assert_null(ctx);
    dot_ctx_free(ctx);
}

static void default_is_the_best(void **state) {
    (void)state;
    const char *names[8];
    runnable(names);
    expect_engine(NULL, DOT_OK, names[0]);
    expect_engine("dot", DOT_OK, names[0]);
}

static void each_name_is_given_or_refused(void **state) {
    (void)state;
    const char *names[8], *name;
    const size_t count = runnable(names);
    size_t index = 0, given = 0;
    for (; (name = dot_engine_name(index)) != NULL; index++) {
        bool runs = false;
        for (size_t i = 0; i < count; i++)
            runs |= strcmp(name, names[i]) == 0;
        expect_engine(name, runs ? DOT_OK : DOT_UNSUPPORTED_ENGINE, name);
        given += runs;
    }
    assert_int_equal(given, count);
    assert_true(index > count);
}

static void other_names_are_unknown(void **state) {
    (void)state;
    expect_engine("", DOT_UNKNOWN_ENGINE, NULL);
    expect_engine("avx", DOT_UNKNOWN_ENGINE, NULL);
    expect_engine("Scalar", DOT_UNKNOWN_ENGINE, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(default_is_the_best),
        cmocka_unit_test(each_name_is_given_or_refused),
        cmocka_unit_test(other_names_are_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
