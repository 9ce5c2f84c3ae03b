#include "context.h"

#include "config.h"
#include "threads.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 64, HUGE_PAGE_BYTES = 2 << 20 };
enum { RETAINED_BYTES = 128 << 20, MOST_KEPT_BYTES = 96 << 20 };

/* One block holds a context and what it shares. */
typedef struct owner {
    dot_ctx ctx;
    dot_shared shared;
} owner;

/* A block has malloc's address just before it. glibc's posix_memalign would need none, but it
 * cannot reuse a freed block for the next of the same size. */
static void *system_allocate(void *user, size_t bytes) {
    (void)user;
    const size_t alignment = bytes >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : ALIGNMENT;
    char *const raw = bytes <= SIZE_MAX - alignment ? malloc(bytes + alignment) : NULL;
    if (raw == NULL)
        return NULL;
    char *const block = raw + alignment - (uintptr_t)raw % alignment;
    memcpy(block - sizeof raw, &raw, sizeof raw);
#ifdef MADV_HUGEPAGE
    if (alignment == HUGE_PAGE_BYTES)
        madvise(block, bytes, MADV_HUGEPAGE);
#endif
    return block;
}

static void system_release(void *user, void *block, size_t bytes) {
    (void)user;
    (void)bytes;
    void *raw = NULL;
    memcpy(&raw, (char *)block - sizeof raw, sizeof raw);
    free(raw);
}

const dot_allocator dot_system_allocator = {system_allocate, system_release, NULL};

const char *dot_version(void) {
    return PACKAGE_VERSION;
}

dot_status dot_ctx_new(dot_ctx **ctx, const char *engine, const dot_allocator *allocator) {
    dot_ctx fresh = {.allocator = dot_system_allocator, .threads = 1};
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
    *block = (owner){fresh, {.retained_bytes = RETAINED_BYTES, .most_kept_bytes = MOST_KEPT_BYTES}};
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

static void drop_scratch(dot_ctx *ctx) {
    dot_release(ctx, ctx->scratch, ctx->scratch_bytes);
    ctx->scratch = NULL;
    ctx->scratch_bytes = 0;
}

void dot_ctx_trim(dot_ctx *ctx) {
    drop_scratch(ctx);
    dot_pool_trim(ctx);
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
        drop_scratch(ctx);
        ctx->scratch = dot_allocate(ctx, bytes);
        ctx->scratch_bytes = ctx->scratch != NULL ? bytes : 0;
    }
    return ctx->scratch;
}
