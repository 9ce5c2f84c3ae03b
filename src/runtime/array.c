#include "runtime/array.h"

#include "base/memory.h"

#include <string.h>

enum { SHORT_BYTES = 256, UNWRITTEN_CELL = ARRAY_CELL_BOXED };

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
    if (a->sharers == NULL || --*a->sharers == 0) {
        for (size_t i = 0; i < a->shelf_count; i++)
            free_shelf(&a->shelves[i]);
        mem_free(a->shelves);
        mem_free(a->sharers);
    }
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
        if (pages[page] != NULL && index < ARRAY_PAGE_CELLS)
            pages[page][0] = pages[page][1] = UNWRITTEN_CELL;
    }
    return array_cell(a, index);
}

static size_t bytes_in(const value *box) {
    return box != NULL ? sizeof *box + value_bytes(box) : 0;
}

/* A share of a number's bytes changes with its holders, so more may go than came. */
static void recount(array *a, size_t old_bytes, size_t new_bytes) {
    a->bytes = (a->bytes > old_bytes ? a->bytes - old_bytes : 0) + new_bytes;
}

/* A long value gets a new box and shares its limbs. A short one must not inherit a long buffer. */
static bool may_reuse(const value *box, const value *v) {
    return box != NULL && value_bytes(v) <= SHORT_BYTES &&
           (box->number.heap == NULL || (value_form(v) >= NUM_LONG &&
                                         box->number.heap->room * sizeof(dot_limb) <= SHORT_BYTES));
}

static bool store_in_box(arith *ar, array *a, uint64_t *cell, const value *v) {
    value *const old_box = box_of(*cell);
    const size_t old_bytes = bytes_in(old_box);
    const bool is_reused = may_reuse(old_box, v);
    value *const box = is_reused ? old_box : mem_zeroed(1, sizeof *box);
    if (box == NULL)
        return fault_no_memory(&ar->fault);
    const bool stored = value_copy(ar, box, v);
    if (stored) {
        *cell = (uintptr_t)box | ARRAY_CELL_BOXED;
        recount(a, old_bytes, bytes_in(box));
    }
    if (!is_reused)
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

/* r starts empty, and is empty again after a failure. */
static bool copy_elements(arith *ar, array *r, const array *a) {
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

bool array_copy(arith *ar, array *r, array *a) {
    if (a->sharers == NULL) {
        a->sharers = mem_alloc(sizeof *a->sharers);
        if (a->sharers == NULL)
            return fault_no_memory(&ar->fault);
        *a->sharers = 1;
    }
    ++*a->sharers;
    *r = *a;
    r->bytes = 0;
    return true;
}

static RARE bool stop_sharing(arith *ar, array *a) {
    if (*a->sharers == 1) {
        mem_free(a->sharers);
        a->sharers = NULL;
        return true;
    }
    array own = {0};
    if (!copy_elements(ar, &own, a))
        return false;
    --*a->sharers;
    *a = own;
    return true;
}

bool array_load(arith *ar, value *r, array *a, size_t index) {
    if (array_try_load(r, a, index))
        return true;
    array_reach(a, index);
    const uint64_t *const cell = array_cell(a, index);
    if (cell != NULL && *cell != UNWRITTEN_CELL)
        return value_copy(ar, r, box_of(*cell));
    num_set_word(&r->number, 0, 0);
    return true;
}

bool array_store(arith *ar, array *a, size_t index, const value *v) {
    if (a->sharers != NULL && !stop_sharing(ar, a))
        return false;
    uint64_t *cell = array_cell(a, index);
    if (cell == NULL && (cell = make_cell(a, index)) == NULL)
        return fault_no_memory(&ar->fault);
    value *const box = box_of(*cell);
    if (array_pack(cell, v)) {
        recount(a, bytes_in(box), 0);
        free_box(box);
    } else if (!store_in_box(ar, a, cell, v)) {
        return false;
    }
    array_reach(a, index);
    return true;
}

bool array_starts_at_one(const array *a) {
    const uint64_t *const cells = array_cell(a, 0);
    return cells != NULL && cells[0] == UNWRITTEN_CELL && cells[1] != UNWRITTEN_CELL;
}
