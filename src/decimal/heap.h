/* What a number keeps outside its slot, and how long ones are shared.
 *
 *     num --> coefficient: owns its limbs (room > 0), or borrows them from --+
 *             held ----------------------------> shared limbs, counted <-----+
 *
 * A big that borrows its limbs gets a buffer of its own when it is written to. So nothing that
 * writes a number needs to know of sharing, as long as it ends with num_finish. */
#ifndef DECIMAL_HEAP_H
#define DECIMAL_HEAP_H

#include "base/likely.h"
#include "decimal/num.h"

/* One reference to a counted object. {0} is none. */
typedef struct reference {
    void *object;
    void (*release)(void *object);
} reference;

typedef struct num_heap {
    big coefficient;
    reference held; /* released when the heap is next written */
} num_heap;

static inline num_heap *num_heap_of(const num *a) {
    return (num_heap *)a->heap;
}

/* For an r that has a heap: it holds that in place of its limbs and of what it held before. */
void num_hold(num *r, reference held);

/* Makes r's coefficient that of a, another number with a heap, and leaves r's shape alone. If r
 * already held a long value, a's is copied rather than shared, so that a loop keeps its buffer. */
bool num_copy_heap(arith *ar, num *r, const num *a, bool r_was_long);

/* For an r with a new coefficient: lets go of what it held, unless the limbs are still there. */
static inline void num_tidy_heap(num *r) {
    num_heap *const heap = num_heap_of(r);
    if (UNLIKELY(heap->held.object != NULL) &&
        (heap->coefficient.room > 0 || heap->coefficient.size == 0)) {
        heap->held.release(heap->held.object);
        heap->held = (reference){0};
    }
}

/* This number's share of the memory in its coefficient. */
size_t num_heap_bytes(const num *a);

/* What one holder is charged. Two holders count in full, since one is often about to move on. */
static inline size_t share_of_bytes(size_t bytes, size_t holders) {
    return holders > 2 ? bytes / holders : bytes;
}

#endif
