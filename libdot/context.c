#include "context.h"

#include "config.h"
#include "threads.h"

#include <stdlib.h>

enum { ALIGNMENT = 64 };

/* One block holds a context and what it shares. */
typedef struct owner {
    dot_ctx ctx;
    dot_shared shared;
} owner;

static void *system_allocate(void *user, size_t bytes) {
    (void)user;
    void *block = NULL;
    return posix_memalign(&block, ALIGNMENT, bytes) == 0 ? block : NULL;
}

static void system_release(void *user, void *block, size_t bytes) {
    (void)user;
    (void)bytes;
    free(block);
}

const char *dot_version(void) {
    return PACKAGE_VERSION;
}

dot_status dot_ctx_new(dot_ctx **ctx, const char *engine, const dot_allocator *allocator) {
    dot_ctx fresh = {.allocator = {system_allocate, system_release, NULL}, .threads = 1};
    if (allocator != NULL)
        fresh.allocator = *allocator;
    *ctx = NULL;
    const dot_status status = dot_backend_find(&fresh.backend, engine);
    if (status != DOT_OK)
        return status;
    owner *block = dot_allocate(&fresh, sizeof *block);
    if (block == NULL)
        return DOT_NO_MEMORY;
    fresh.shared = &block->shared;
    *block = (owner){.ctx = fresh};
    *ctx = &block->ctx;
    return DOT_OK;
}

void dot_ctx_free(dot_ctx *ctx) {
    if (ctx == NULL)
        return;
    dot_ctx_trim(ctx);
    dot_pool_free(ctx);
    dot_ntt_cache_free(ctx);
    dot_release(ctx, ctx, sizeof(owner));
}

const char *dot_ctx_engine(const dot_ctx *ctx) {
    return ctx->backend->name;
}

void dot_ctx_set_threads(dot_ctx *ctx, uint32_t threads) {
    ctx->threads = threads > 0 ? threads : 1;
}

uint32_t dot_ctx_threads(const dot_ctx *ctx) {
    if (ctx->threads == 1 || ctx->thread_limit == NULL)
        return ctx->threads;
    const uint32_t limit = ctx->thread_limit();
    return limit == 0 ? 1 : limit < ctx->threads ? limit : ctx->threads;
}

void dot_ctx_limit_threads(dot_ctx *ctx, uint32_t (*limit)(void)) {
    ctx->thread_limit = limit;
}

void dot_ctx_set_cancel(dot_ctx *ctx, const volatile sig_atomic_t *flag) {
    ctx->cancel = flag;
}

void dot_ctx_trim(dot_ctx *ctx) {
    dot_release(ctx, ctx->scratch, ctx->scratch_bytes);
    ctx->scratch = NULL;
    ctx->scratch_bytes = 0;
}

void *dot_allocate(const dot_ctx *ctx, size_t bytes) {
    return ctx->allocator.allocate(ctx->allocator.user, bytes);
}

void dot_release(const dot_ctx *ctx, void *block, size_t bytes) {
    if (block != NULL)
        ctx->allocator.release(ctx->allocator.user, block, bytes);
}

/* A new block has its page faults all over again, and pages that are never touched cost nothing, so
 * blocks of middling size grow fourfold. */
static size_t with_room_to_grow(size_t bytes) {
    size_t rounded = 128 << 10;
    if (bytes <= rounded || bytes > 32 << 20)
        return bytes;
    while (rounded < bytes)
        rounded *= 4;
    return rounded;
}

void *dot_scratch(dot_ctx *ctx, size_t bytes) {
    if (bytes > ctx->scratch_bytes) {
        bytes = with_room_to_grow(bytes);
        dot_ctx_trim(ctx);
        ctx->scratch = dot_allocate(ctx, bytes);
        ctx->scratch_bytes = ctx->scratch != NULL ? bytes : 0;
    }
    return ctx->scratch;
}
