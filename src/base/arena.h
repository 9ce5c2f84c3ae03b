/* Memory that is handed out piece by piece and taken back all at once. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/likely.h"

#include <stddef.h>

/* {0} is empty. */
typedef struct arena {
    struct arena_block *newest;
    char *next;
    size_t left;
} arena;

void *arena_take_from_new_block(arena *a, size_t bytes);

/* Uninitialised memory, aligned for any pointer or 64-bit integer; or NULL. */
static inline void *arena_take(arena *a, size_t bytes) {
    bytes = (bytes + 7) & ~(size_t)7;
    if (UNLIKELY(bytes >= a->left))
        return arena_take_from_new_block(a, bytes);
    a->next += bytes;
    a->left -= bytes;
    return a->next - bytes;
}

/* Takes back whatever was handed out since `earlier` was copied from a. */
void arena_rewind(arena *a, const arena *earlier);

/* Takes everything back, and keeps the first block. */
void arena_reset(arena *a);
void arena_free(arena *a);

#endif
