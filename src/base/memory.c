#include "base/memory.h"

#include "base/platform.h"

#include <gmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PLAIN_BYTES = 16, /* malloc's own alignment, so a block that it moves keeps its offset */
    VECTOR_BYTES = 64,
    HUGE_PAGE_BYTES = 2 << 20,
    FIRST_ROOM = 8,
    CHECKED_EVERY_BYTES = 32 << 20
};

/* A system that overcommits grants memory and then kills its user. So after every so many bytes we
 * ask how much is really left, and refuse in its place. */
static bool may_take(size_t bytes) {
    static _Thread_local size_t unchecked;
    if (bytes < CHECKED_EVERY_BYTES - unchecked) {
        unchecked += bytes;
        return true;
    }
    unchecked = 0;
    return platform_can_spare(bytes);
}

/* Every block has the address that malloc gave just before it:
 *
 *     | padding | address | the block ...
 *
 * posix_memalign would need none, but glibc's asks for more than it keeps. It then cannot reuse a
 * freed block for the next of the same size, and the heap grows without end. */
static void *aligned_within(char *raw, size_t alignment) {
    if (raw == NULL)
        return NULL;
    char *const block = raw + alignment - (uintptr_t)raw % alignment;
    memcpy(block - sizeof raw, &raw, sizeof raw);
    return block;
}

static void *raw_of(void *block) {
    void *raw = NULL;
    if (block != NULL)
        memcpy(&raw, (char *)block - sizeof raw, sizeof raw);
    return raw;
}

void *mem_alloc(size_t bytes) {
    return may_take(bytes) ? aligned_within(malloc(bytes + PLAIN_BYTES), PLAIN_BYTES) : NULL;
}

void *mem_zeroed(size_t count, size_t each) {
    size_t bytes;
    if (__builtin_mul_overflow(count, each, &bytes) || !may_take(bytes))
        return NULL;
    return aligned_within(calloc(1, bytes + PLAIN_BYTES), PLAIN_BYTES);
}

void mem_free(void *block) {
    free(raw_of(block));
}

void *mem_aligned(size_t bytes) {
    const bool huge = bytes >= HUGE_PAGE_BYTES;
    const size_t alignment = huge ? HUGE_PAGE_BYTES : VECTOR_BYTES;
    void *const block =
        may_take(bytes) ? aligned_within(malloc(bytes + alignment), alignment) : NULL;
    if (huge && block != NULL)
        platform_prefer_huge_pages(block, bytes);
    return block;
}

bool mem_grow(void *array, size_t *room, size_t count, size_t each) {
    if (count <= *room)
        return true;
    size_t wanted = *room > 0 ? *room * 2 : FIRST_ROOM;
    if (wanted < count)
        wanted = count;
    size_t bytes;
    if (__builtin_mul_overflow(wanted, each, &bytes))
        return false;
    void *block;
    memcpy(&block, array, sizeof block);
    block = may_take(bytes)
                ? aligned_within(realloc(raw_of(block), bytes + PLAIN_BYTES), PLAIN_BYTES)
                : NULL;
    if (block == NULL)
        return false;
    memcpy(array, &block, sizeof block);
    *room = wanted;
    return true;
}

static void *or_exit(void *block) {
    if (block != NULL)
        return block;
    fflush(stdout);
    fputs("dotbc: error: out of memory\n", stderr);
    _exit(EXIT_FAILURE);
}

static void *gmp_allocate(size_t bytes) {
    return or_exit(may_take(bytes) ? malloc(bytes) : NULL);
}

static void *gmp_resize(void *block, size_t old_bytes, size_t bytes) {
    (void)old_bytes;
    return or_exit(may_take(bytes) ? realloc(block, bytes) : NULL);
}

void mem_guard_gmp(void) {
    mp_set_memory_functions(gmp_allocate, gmp_resize, NULL);
}
