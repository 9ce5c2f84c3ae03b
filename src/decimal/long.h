/* How an operation makes a long result: its last step goes in r's coefficient, and num_finish gives
 * r its form. So r is unchanged until nothing can fail any more. */
#ifndef DECIMAL_LONG_H
#define DECIMAL_LONG_H

#include "base/likely.h"
#include "decimal/heap.h"

static inline bool num_begin(arith *ar, num *r) {
    return r->heap != NULL || num_need_heap(ar, r);
}

static inline const big *num_operand(num_view *view, const num *a) {
    return num_form_of(a) == NUM_LONG ? a->heap : num_coefficient(view, a);
}

/* If `computed`, r becomes its heap's coefficient over 10^scale. Returns `computed`. */
bool num_finish(num *r, bool computed, uint32_t scale);

/* Whether a and b are long, with the same places, and r has a heap already. */
static inline bool long_add_suits(const num *r, const num *a, const num *b) {
    return a->shape == b->shape && num_form_of(a) == NUM_LONG && r->heap != NULL;
}

/* The short way to a + b or a - b, for numbers that suit it. */
static inline bool long_add(arith *ar, num *r, const num *a, const num *b, bool subtract) {
    const uint64_t shape = a->shape;
    if (!(subtract ? big_sub : big_add)(ar, r->heap, a->heap, b->heap))
        return false;
    r->shape = shape;
    return LIKELY(r->heap->size > 2 && num_heap_of(r)->held.object == NULL) ||
           num_finish(r, true, num_scale(r));
}

#endif
