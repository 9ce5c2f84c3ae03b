#include "runtime/array.h"

#include "base/memory.h"

#include <string.h>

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

void array_free(array *a) {
    for (size_t page = 0; page < a->page_count; page++) {
        for (size_t i = 0; a->pages[page] != NULL && i < ARRAY_PAGE_CELLS; i++)
            free_box(box_of(a->pages[page][i]));
        mem_free(a->pages[page]);
    }
    mem_free(a->pages);
    *a = (array){0};
}

static bool need_page(arith *ar, array *a, size_t page) {
    const size_t old_count = a->page_count;
    if (page >= old_count) {
        if (!mem_grow(&a->pages, &a->page_count, page + 1, sizeof *a->pages))
            return fault_no_memory(&ar->fault);
        const size_t added = (a->page_count - old_count) * sizeof *a->pages;
        memset(a->pages + old_count, 0, added);
        a->bytes += added;
    }
    if (a->pages[page] == NULL) {
        a->pages[page] = mem_zeroed(ARRAY_PAGE_CELLS, sizeof **a->pages);
        a->bytes += ARRAY_PAGE_CELLS * sizeof **a->pages;
    }
    return a->pages[page] != NULL || fault_no_memory(&ar->fault);
}

/* A cell that has a box keeps it, with its buffer, for whatever is stored next. */
static bool store_in_box(arith *ar, array *a, uint64_t *cell, const value *v) {
    value *const old_box = box_of(*cell);
    if (old_box != NULL)
        return value_copy(ar, old_box, v);
    value *const box = mem_zeroed(1, sizeof *box);
    if (box == NULL)
        return fault_no_memory(&ar->fault);
    if (!value_copy(ar, box, v)) {
        free_box(box);
        return false;
    }
    *cell = (uintptr_t)box | ARRAY_CELL_BOXED;
    a->bytes += sizeof *box + value_bytes(box);
    return true;
}

static bool copy_page(arith *ar, array *r, const array *a, size_t page) {
    if (!arith_poll(ar) || !need_page(ar, r, page))
        return false;
    for (size_t i = 0; i < ARRAY_PAGE_CELLS; i++) {
        const value *const box = box_of(a->pages[page][i]);
        if (box == NULL)
            r->pages[page][i] = a->pages[page][i];
        else if (!store_in_box(ar, r, &r->pages[page][i], box))
            return false;
    }
    return true;
}

bool array_copy(arith *ar, array *r, const array *a) {
    for (size_t page = a->page_count; page-- > 0;) {
        if (a->pages[page] != NULL && !copy_page(ar, r, a, page)) {
            array_free(r);
            return false;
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
    if (!need_page(ar, a, index / ARRAY_PAGE_CELLS))
        return false;
    if (!array_try_store(a, index, v) && !store_in_box(ar, a, array_cell(a, index), v))
        return false;
    array_reach(a, index);
    return true;
}
