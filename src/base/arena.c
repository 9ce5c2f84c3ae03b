#include "base/arena.h"

#include "base/likely.h"
#include "base/memory.h"

enum { FIRST_BLOCK_BYTES = 2048, LARGEST_STEP_BYTES = 1 << 20 };

typedef struct arena_block {
    struct arena_block *older;
    size_t size;
    char bytes[];
} arena_block;

RARE void *arena_take_from_new_block(arena *a, size_t bytes) {
    const size_t step = a->newest != NULL ? a->newest->size * 2 : FIRST_BLOCK_BYTES;
    const size_t size = bytes + (step < LARGEST_STEP_BYTES ? step : LARGEST_STEP_BYTES);
    arena_block *const block = mem_alloc(sizeof *block + size);
    if (block == NULL)
        return NULL;
    block->older = a->newest;
    block->size = size;
    *a = (arena){block, block->bytes + bytes, size - bytes};
    return block->bytes;
}

void arena_rewind(arena *a, const arena *earlier) {
    while (a->newest != earlier->newest) {
        arena_block *const older = a->newest->older;
        mem_free(a->newest);
        a->newest = older;
    }
    *a = *earlier;
}

void arena_reset(arena *a) {
    if (a->newest == NULL)
        return;
    while (a->newest->older != NULL) {
        arena_block *const older = a->newest->older;
        mem_free(a->newest);
        a->newest = older;
    }
    a->next = a->newest->bytes;
    a->left = a->newest->size;
}

void arena_free(arena *a) {
    arena_reset(a);
    mem_free(a->newest);
    *a = (arena){0};
}
