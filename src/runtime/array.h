/* A sparse array of values, in shelves of pages of 64-bit cells, each made when first written.
 *
 *   a short number   | coefficient: 56 | scale: 7 | 0 |     so a zeroed page holds zeros
 *   anything else    | address of a value of its own | 1 |
 *
 * Cells 0 and 1 have a null address until they are written, which shows where the filling began. */
#ifndef RUNTIME_ARRAY_H
#define RUNTIME_ARRAY_H

#include "runtime/value.h"

enum {
    ARRAY_MAX_INDEX = (1 << 24) - 1,
    ARRAY_PAGE_CELLS = 64,
    ARRAY_SHELF_PAGES = 512,
    ARRAY_SHELF_CELLS = ARRAY_SHELF_PAGES * ARRAY_PAGE_CELLS,
    ARRAY_CELL_BOXED = 1,
    ARRAY_CELL_TAG_BITS = 8,
    ARRAY_CELL_SCALES = 128
};

typedef struct array_shelf {
    uint64_t **pages;
    size_t page_count;
} array_shelf;

/* {0} is empty. */
typedef struct array {
    array_shelf *shelves;
    size_t shelf_count;
    size_t length;   /* one more than the highest index written or read */
    size_t bytes;    /* about the memory that it has taken itself */
    size_t *sharers; /* how many arrays have these shelves; NULL if no other ever had */
} array;

/* Leaves it empty. */
void array_free(array *a);

/* Makes the empty r a copy of a. They share their elements until either is written to. */
bool array_copy(arith *ar, array *r, array *a);

/* For an index up to ARRAY_MAX_INDEX. Both copy the value. */
bool array_load(arith *ar, value *r, array *a, size_t index);
bool array_store(arith *ar, array *a, size_t index, const value *v);

/* Whether element 1 has been written, but not element 0. */
bool array_starts_at_one(const array *a);

/* ---- Quick forms: false, with nothing done, means that the functions above are needed ---- */

static inline uint64_t *array_cell(const array *a, uint64_t index) {
    if (index / ARRAY_SHELF_CELLS >= a->shelf_count)
        return NULL;
    const array_shelf *const shelf = &a->shelves[index / ARRAY_SHELF_CELLS];
    const uint64_t page = index / ARRAY_PAGE_CELLS % ARRAY_SHELF_PAGES;
    return page < shelf->page_count && shelf->pages[page] != NULL
               ? &shelf->pages[page][index % ARRAY_PAGE_CELLS]
               : NULL;
}

static inline void array_reach(array *a, uint64_t index) {
    if (index >= a->length)
        a->length = index + 1;
}

static inline bool array_try_load(value *r, array *a, uint64_t index) {
    const uint64_t *const cell = array_cell(a, index);
    if (cell == NULL || (*cell & ARRAY_CELL_BOXED))
        return false;
    array_reach(a, index);
    num_set_word(&r->number, (int64_t)*cell >> ARRAY_CELL_TAG_BITS, (uint8_t)*cell >> 1);
    return true;
}

/* Overwrites the cell if v is a short number. */
static inline bool array_pack(uint64_t *cell, const value *v) {
    const uint64_t shifted = (uint64_t)v->number.low << ARRAY_CELL_TAG_BITS;
    if (v->number.shape >= ARRAY_CELL_SCALES ||
        (int64_t)shifted >> ARRAY_CELL_TAG_BITS != v->number.low)
        return false;
    *cell = shifted | v->number.shape << 1;
    return true;
}

static inline bool array_try_store(array *a, uint64_t index, const value *v) {
    uint64_t *const cell = array_cell(a, index);
    if (cell == NULL || a->sharers != NULL || (*cell & ARRAY_CELL_BOXED) || !array_pack(cell, v))
        return false;
    array_reach(a, index);
    return true;
}

#endif
