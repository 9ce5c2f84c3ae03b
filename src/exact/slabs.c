#include "exact/slabs.h"

#include "base/memory.h"

enum { SLAB_BYTES = 8 << 20, MOST_LOOSE = 20000 };

typedef union cell {
    exact head;
    union cell *next_free;
    char bytes[CELL_BYTES];
} cell;

struct slab {
    slab_pool *pool;    /* NULL once that is closed */
    slab *next, **link; /* the link is what points to this one, or NULL in no list */
    cell *first_free;
    uint32_t touched, live; /* counts of cells */
    cell cells[];
};

enum { CELLS = (SLAB_BYTES - sizeof(slab)) / sizeof(cell) };

static void leave_list(slab *s) {
    if (s->link == NULL)
        return;
    *s->link = s->next;
    if (s->next != NULL)
        s->next->link = s->link;
    s->link = NULL;
}

static void join_list(slab **list, slab *s) {
    leave_list(s);
    s->next = *list;
    if (s->next != NULL)
        s->next->link = &s->next;
    s->link = list;
    *list = s;
}

static bool change_current(slab_pool *pool) {
    slab *next = pool->roomy;
    if (next == NULL) {
        if ((next = mem_aligned(SLAB_BYTES)) == NULL)
            return false;
        *next = (slab){.pool = pool};
    }
    leave_list(next);
    if (pool->current != NULL)
        join_list(&pool->full, pool->current);
    pool->current = next;
    return true;
}

exact *slabs_take(slab_pool *pool, size_t bytes) {
    if (bytes > CELL_BYTES || (pool->current == NULL && pool->loose_made++ < MOST_LOOSE)) {
        exact *const loose = mem_alloc(bytes);
        if (loose != NULL)
            *loose = (exact){.references = 1};
        return loose;
    }
    if ((pool->current == NULL || pool->current->live == CELLS) && !change_current(pool))
        return NULL;
    slab *const s = pool->current;
    cell *taken = s->first_free;
    if (taken != NULL)
        s->first_free = taken->next_free;
    else
        taken = &s->cells[s->touched++];
    s->live++;
    taken->head = (exact){.references = 1, .slab_offset = (uint32_t)((char *)taken - (char *)s)};
    return &taken->head;
}

void slabs_give_back(exact *block) {
    if (block->slab_offset == 0) {
        mem_free(block);
        return;
    }
    slab *const s = (slab *)((char *)block - block->slab_offset);
    cell *const freed = (cell *)block;
    freed->next_free = s->first_free;
    s->first_free = freed;
    s->live--;
    if (s->pool != NULL && s->pool->current == s)
        return;
    if (s->live == 0) {
        leave_list(s);
        mem_free(s);
    } else if (s->live == CELLS - 1 && s->pool != NULL) {
        join_list(&s->pool->roomy, s);
    }
}

/* The slab then goes with its last cell. */
static void disown(slab *s) {
    leave_list(s);
    s->pool = NULL;
    if (s->live == 0)
        mem_free(s);
}

void slabs_close(slab_pool *pool) {
    while (pool->roomy != NULL)
        disown(pool->roomy);
    while (pool->full != NULL)
        disown(pool->full);
    if (pool->current != NULL)
        disown(pool->current);
    *pool = (slab_pool){0};
}
