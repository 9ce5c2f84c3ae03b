/* The context, as the rest of the library sees it. */
#ifndef DOT_CONTEXT_H
#define DOT_CONTEXT_H

#include "backend/backend.h"
#include "dot.h"

#include <stdbool.h>

struct dot_ctx {
    const dot_backend *backend;
    dot_allocator allocator;
    const volatile sig_atomic_t *cancel;
    uint32_t threads;
    void *scratch;
    size_t scratch_bytes;
};

/* Memory aligned to 64 bytes, or NULL. */
void *dot_allocate(const dot_ctx *ctx, size_t bytes);
void dot_release(const dot_ctx *ctx, void *block, size_t bytes);

/* The context's reusable block, grown to at least `bytes`, or NULL. The next call invalidates its
 * contents, so an entry point asks once for all that it needs. */
void *dot_scratch(dot_ctx *ctx, size_t bytes);

static inline bool dot_cancelled(const dot_ctx *ctx) {
    return ctx->cancel != NULL && __atomic_load_n(ctx->cancel, __ATOMIC_RELAXED) != 0;
}

#endif
