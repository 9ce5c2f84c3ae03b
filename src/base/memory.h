/* All memory of ours comes from here, so that a test can fail each allocation in turn.
 * Every function returns NULL, or false, when memory runs out, and then changes nothing. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

void *mem_alloc(size_t bytes);
void *mem_zeroed(size_t count, size_t each);
void mem_free(void *block);

/* Aligned for the vector unit, on huge pages when long. Freed by mem_free; never resized. */
void *mem_aligned(size_t bytes);

/* Makes *array hold at least `count` items of `each` bytes, doubling *room as needed. */
bool mem_grow(void *array, size_t *room, size_t count, size_t each);
#define MEM_GROW(array, room, count) \
    ((count) <= (room) || mem_grow(&(array), &(room), (count), sizeof *(array)))

/* GMP and MPFR cannot recover from a failed allocation. After this call one flushes standard
 * output, reports, and ends the process with status 1. */
void mem_guard_gmp(void);

#endif
