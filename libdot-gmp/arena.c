/* Blocks are stacked, and only the top one can come back. libdot frees nearly all in that order;
 * the rest are scratch blocks that it outgrew, so an arena seldom fills, and then starts afresh. */
#include "libdot-gmp/arena.h"

#include <sys/mman.h>

enum { ARENA_BYTES = 3 << 19, ALIGNMENT = 64 };

struct dot_gmp_arena {
    const char *engine;
    dot_allocator allocator;
    dot_ctx *ctx;
    size_t used;
    _Alignas(ALIGNMENT) uint8_t blocks[];
};

static size_t aligned(size_t bytes) {
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static void *push(void *user, size_t bytes) {
    dot_gmp_arena *arena = user;
    if (aligned(bytes) > ARENA_BYTES - sizeof *arena - arena->used)
        return NULL;
    void *block = arena->blocks + arena->used;
    arena->used += aligned(bytes);
    return block;
}

static void pop(void *user, void *block, size_t bytes) {
    dot_gmp_arena *arena = user;
    if ((uint8_t *)block + aligned(bytes) == arena->blocks + arena->used)
        arena->used -= aligned(bytes);
}

/* With one thread a context holds nothing but memory, so the old one needs no freeing. */
static bool start_afresh(dot_gmp_arena *arena) {
    arena->used = 0;
    return dot_ctx_new(&arena->ctx, arena->engine, &arena->allocator) == DOT_OK;
}

dot_gmp_arena *dot_gmp_arena_new(const char *engine) {
    dot_gmp_arena *arena =
        mmap(NULL, ARENA_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (arena == MAP_FAILED)
        return NULL;
    arena->engine = engine;
    arena->allocator = (dot_allocator){push, pop, arena};
    return arena;
}

void dot_gmp_arena_free(dot_gmp_arena *arena) {
    if (arena != NULL)
        munmap(arena, ARENA_BYTES);
}

bool dot_gmp_arena_multiply(dot_gmp_arena *arena, const dot_gmp_product *p) {
    return (arena->ctx != NULL && dot_gmp_multiply(arena->ctx, &arena->allocator, p)) ||
           (start_afresh(arena) && dot_gmp_multiply(arena->ctx, &arena->allocator, p));
}
