/* The context, as the rest of the library sees it. */
#ifndef DOT_CONTEXT_H
#define DOT_CONTEXT_H

#include "backend/backend.h"
#include "dot.h"
#include "ntt/tables.h"

#include <stdbool.h>

/* What a context has in common with those of its tasks. */
typedef struct dot_shared {
    struct dot_pool *pool; /* NULL until the first fork */
    dot_ntt_cache tables;
    /* Where memory starts to count for more than time. Tests lower them. */
    size_t retained_bytes;  /* more scratch than this goes back after each product */
    size_t most_kept_bytes; /* a factor keeps no longer spectrum than this */
} dot_shared;

struct dot_ctx {
    const dot_backend *backend;
    dot_allocator allocator;
    const volatile sig_atomic_t *cancel;
    uint32_t threads; /* at most; dot_ctx_threads also heeds thread_limit */
    uint32_t (*thread_limit)(void);
    void *scratch;
    size_t scratch_bytes;
    dot_shared *shared;
    const struct dot_job *job; /* the stolen task that this context serves, or NULL */
};

/* The C library's memory, on huge pages when long. */
extern const dot_allocator dot_system_allocator;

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
