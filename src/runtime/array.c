#include "runtime/array.h"

#include "base/memory.h"

#include <string.h>

enum { SHORT_BOX_BYTES = 256 };

static value *box_of(uint64_t cell) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a cell is a tagged word */
    return cell & ARRAY_CELL_BOXED ? (value *)(uintptr_t)(cell - ARRAY_CELL_BOXED) : NULL;
}

static void free_box(value *box) {
    if (box != NULL) {
        value_free(box);
        mem_free(box);
    }
}

static void free_shelf(const array_shelf *shelf) {
    for (size_t page = 0; page < shelf->page_count; page++) {
        for (size_t i = 0; shelf->pages[page] != NULL && i < ARRAY_PAGE_CELLS; i++)
            free_box(box_of(shelf->pages[page][i]));
        mem_free(shelf->pages[page]);
    }
    mem_free(shelf->pages);
}

void array_free(array *a) {
    for (size_t i = 0; i < a->shelf_count; i++)
        free_shelf(&a->shelves[i]);
    mem_free(a->shelves);
    *a = (array){0};
}

/* A table of shelves or pages, grown with empty entries to hold the one wanted; or NULL. */
static void *extended(array *a, void *table, size_t *count, size_t wanted, size_t each) {
    const size_t old_count = *count;
    if (!mem_grow(&table, count, wanted + 1, each))
        return NULL;
    memset((char *)table + old_count * each, 0, (*count - old_count) * each);
    a->bytes += (*count - old_count) * each;
    return table;
}

/* The cell at that index, or NULL if memory ran out. */
static uint64_t *make_cell(array *a, size_t index) {
    const size_t page = index / ARRAY_PAGE_CELLS % ARRAY_SHELF_PAGES;
    array_shelf *const shelves =
        extended(a, a->shelves, &a->shelf_count, index / ARRAY_SHELF_CELLS, sizeof *shelves);
    if (shelves == NULL)
        return NULL;
    a->shelves = shelves;
    array_shelf *const shelf = &shelves[index / ARRAY_SHELF_CELLS];
    uint64_t **const pages = extended(a, shelf->pages, &shelf->page_count, page, sizeof *pages);
    if (pages == NULL)
        return NULL;
    shelf->pages = pages;
    if (pages[page] == NULL) {
        pages[page] = mem_zeroed(ARRAY_PAGE_CELLS, sizeof **pages);
        a->bytes += ARRAY_PAGE_CELLS * sizeof **pages;
    }
    return array_cell(a, index);
}

static size_t bytes_in(const value *box) {
    return sizeof *box + (box->number.heap != NULL ? box->number.heap->room * sizeof(dot_limb) : 0);
}

/* A box keeps its buffer for the next value, unless that would leave most of a long one unused. */
static bool is_worth_keeping(const value *box, const value *v) {
    return bytes_in(box) <= SHORT_BOX_BYTES + 4 * value_bytes(v);
}

static bool store_in_box(arith *ar, array *a, uint64_t *cell, const value *v) {
    value *const old_box = box_of(*cell);
    const size_t old_bytes = old_box != NULL ? bytes_in(old_box) : 0;
    value *const box =
        old_box != NULL && is_worth_keeping(old_box, v) ? old_box : mem_zeroed(1, sizeof *box);
    if (box == NULL)
        return fault_no_memory(&ar->fault);
    const bool stored = value_copy(ar, box, v);
    if (stored) {
        *cell = (uintptr_t)box | ARRAY_CELL_BOXED;
        a->bytes += bytes_in(box) - old_bytes;
    }
    if (box != old_box)
        free_box(stored ? old_box : box);
    return stored;
}

static bool copy_page(arith *ar, array *r, size_t first_index, const uint64_t *page) {
    uint64_t *const copy = make_cell(r, first_index);
    if (copy == NULL)
        return fault_no_memory(&ar->fault);
    for (size_t i = 0; i < ARRAY_PAGE_CELLS; i++) {
        const value *const box = box_of(page[i]);
        if (box == NULL)
            copy[i] = page[i];
        else if (!store_in_box(ar, r, &copy[i], box))
            return false;
    }
    return arith_poll(ar);
}

bool array_copy(arith *ar, array *r, const array *a) {
    for (size_t shelf = 0; shelf < a->shelf_count; shelf++) {
        for (size_t page = 0; page < a->shelves[shelf].page_count; page++) {
            const uint64_t *const cells = a->shelves[shelf].pages[page];
            if (cells != NULL &&
                !copy_page(ar, r, shelf * ARRAY_SHELF_CELLS + page * ARRAY_PAGE_CELLS, cells)) {
                array_free(r);
                return false;
            }
        }
    }
    r->length = a->length;
    return true;
}

bool array_load(arith *ar, value *r, array *a, size_t index) {
    if (array_try_load(r, a, index))
        return true;
    array_reach(a, index);
    const uint64_t *const cell = array_cell(a, index);
    if (cell != NULL)
        return value_copy(ar, r, box_of(*cell));
    num_set_word(&r->number, 0, 0);
    return true;
}

bool array_store(arith *ar, array *a, size_t index, const value *v) {
    uint64_t *cell = array_cell(a, index);
    if (cell == NULL && (cell = make_cell(a, index)) == NULL)
        return fault_no_memory(&ar->fault);
    value *const box = box_of(*cell);
    if (array_pack(cell, v)) {
        a->bytes -= box != NULL ? bytes_in(box) : 0;
        free_box(box);
    } else if (!store_in_box(ar, a, cell, v)) {
        return false;
    }
    array_reach(a, index);
    return true;
}
