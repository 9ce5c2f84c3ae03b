#include "libdot-gmp/settings.h"

#include "libdot-gmp/product.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { MOST_THREADS = 256 };

/* NULL if it is unset or empty. */
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value != NULL && *value != '\0' ? value : NULL;
}

static const dot_ctx *read_engine(void) {
    const char *name = variable("DOT_ENGINE");
    dot_ctx *ctx = NULL;
    const dot_status status = dot_ctx_new(&ctx, name, NULL);
    if (status == DOT_OK && dot_gmp_wins(ctx))
        return ctx;
    if (status == DOT_UNKNOWN_ENGINE || status == DOT_UNSUPPORTED_ENGINE)
        fprintf(stderr, "libdot-gmp: DOT_ENGINE: %s '%.60s'; using plain GMP\n",
                status == DOT_UNKNOWN_ENGINE ? "unknown engine" : "this CPU cannot run", name);
    dot_ctx_free(ctx);
    return NULL;
}

static uint32_t read_threads(void) {
    const char *text = variable("DOT_THREADS");
    if (text == NULL)
        return 1;
    char *end = NULL;
    const long threads = strtol(text, &end, 10);
    if (*end == '\0' && threads >= 1 && threads <= MOST_THREADS)
        return (uint32_t)threads;
    fprintf(stderr, "libdot-gmp: DOT_THREADS: '%.60s' is not from 1 to %d; using 1\n", text,
            MOST_THREADS);
    return 1;
}

static bool is_limited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

dot_gmp_settings dot_gmp_read_settings(void) {
    dot_gmp_settings settings = {.engine = read_engine()};
    settings.threads = read_threads();
    settings.is_memory_limited = is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA);
    return settings;
}
