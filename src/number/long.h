/* How an operation makes a long result: steps go in r's spare, the last one in r's coefficient,
 * and num_finish gives r its form. So r is unchanged until nothing can fail any more. */
#ifndef NUMBER_LONG_H
#define NUMBER_LONG_H

#include "number/num.h"

static inline bool num_begin(arith *ar, num *r) {
    return r->heap != NULL || num_need_heap(ar, r);
}

static inline big *num_spare(const num *r) {
    return &r->heap[1];
}

static inline const big *num_operand(num_view *view, const num *a) {
    return num_form_of(a) == NUM_LONG ? a->heap : num_coefficient(view, a);
}

/* If `computed`, r becomes its heap's coefficient over 10^scale. Returns `computed`. */
bool num_finish(num *r, bool computed, uint32_t scale);

#endif
