#include "big/arith.h"

#include "base/memory.h"
#include "base/platform.h"
#include "big/internal.h"

#include <stdio.h>
#include <string.h>

static const volatile sig_atomic_t never_cancelled = 0;

static bool refuse_engine(arith *ar, const char *engine, dot_status status) {
    char available[96] = "dot";
    for (size_t i = 0; dot_engine_name(i) != NULL; i++) {
        dot_ctx *trial = NULL;
        if (dot_ctx_new(&trial, dot_engine_name(i), &mem_for_libdot) != DOT_OK)
            continue;
        dot_ctx_free(trial);
        const size_t used = strlen(available);
        snprintf(available + used, sizeof available - used, ", %s", dot_engine_name(i));
    }
    return fault_raise(&ar->fault, "%s '%.60s' (available here: %s)",
                       status == DOT_UNKNOWN_ENGINE ? "unknown engine"
                                                    : "this CPU cannot run the engine",
                       engine, available);
}

bool arith_open(arith *ar, const char *engine, uint32_t threads,
                const volatile sig_atomic_t *cancel) {
    *ar = (arith){.cancel = cancel != NULL ? cancel : &never_cancelled};
    dot_ctx *dot = NULL;
    const dot_status status = dot_ctx_new(&dot, engine, &mem_for_libdot);
    if (status == DOT_UNKNOWN_ENGINE || status == DOT_UNSUPPORTED_ENGINE)
        return refuse_engine(ar, engine, status);
    if (!arith_check(ar, status))
        return false;
    ar->dot = dot;
    dot_ctx_set_threads(dot, threads > 0 ? threads : platform_cores());
    dot_ctx_set_cancel(dot, cancel);
    return true;
}

bool arith_make_caches(arith *ar) {
    ar->caches = mem_zeroed(1, sizeof *ar->caches);
    return ar->caches != NULL || fault_no_memory(&ar->fault);
}

static void free_caches(arith *ar) {
    if (ar->caches == NULL)
        return;
    for (size_t i = 0; i < SPARE_COUNT; i++)
        big_free(&ar->caches->spares[i]);
    mem_free(ar->caches);
    ar->caches = NULL;
}

void arith_close(arith *ar) {
    free_caches(ar);
    if (ar->dot != NULL)
        dot_ctx_free(ar->dot);
    ar->dot = NULL;
}

void arith_trim(arith *ar) {
    free_caches(ar);
    dot_ctx_trim(ar->dot);
}

bool arith_check(arith *ar, dot_status status) {
    switch (status) {
    case DOT_OK:
        return true;
    case DOT_NO_MEMORY:
        return fault_no_memory(&ar->fault);
    case DOT_CANCELLED:
        return fault_interrupted(&ar->fault);
    default:
        return fault_raise(&ar->fault, "libdot refused an argument");
    }
}
