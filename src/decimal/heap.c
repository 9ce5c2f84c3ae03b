#include "decimal/heap.h"

#include "base/memory.h"

/* Shorter numbers are copied, which is quicker than counting. */
enum { SHARED_LIMBS = 32 };

typedef struct shared_limbs {
    size_t holders;
    big owner;
} shared_limbs;

static void release_limbs(void *object) {
    shared_limbs *const shared = object;
    if (--shared->holders > 0)
        return;
    big_free(&shared->owner);
    mem_free(shared);
}

static void let_go(num_heap *heap) {
    if (heap->held.object != NULL)
        heap->held.release(heap->held.object);
    heap->held = (reference){0};
}

static bool is_shared(const num_heap *heap) {
    return heap->coefficient.room == 0 && heap->held.release == release_limbs;
}

bool num_need_heap(arith *ar, num *r) {
    if (r->heap == NULL)
        r->heap = mem_zeroed(1, sizeof(num_heap));
    return r->heap != NULL || fault_no_memory(&ar->fault);
}

void num_free(num *a) {
    num_heap *const heap = num_heap_of(a);
    if (heap != NULL) {
        big_free(&heap->coefficient);
        let_go(heap);
        mem_free(heap);
    }
    *a = (num){0};
}

void num_hold(num *r, reference held) {
    num_heap *const heap = num_heap_of(r);
    big_free(&heap->coefficient);
    let_go(heap);
    heap->held = held;
}

/* Moves the limbs to where they can be counted. The value stays. */
static bool start_sharing(arith *ar, num_heap *heap) {
    shared_limbs *const shared = mem_alloc(sizeof *shared);
    if (shared == NULL)
        return fault_no_memory(&ar->fault);
    *shared = (shared_limbs){1, heap->coefficient};
    let_go(heap);
    heap->held = (reference){shared, release_limbs};
    heap->coefficient.room = 0;
    return true;
}

bool num_copy_heap(arith *ar, num *r, const num *a, bool r_was_long) {
    num_heap *const from = num_heap_of(a);
    const size_t size = from->coefficient.size;
    if (!num_need_heap(ar, r))
        return false;
    /* In a loop such as c = a + b; a = b; b = c, sharing would cost c its buffer at every turn. */
    if (!is_shared(from) && (size < SHARED_LIMBS || r_was_long || size <= r->heap->room)) {
        if (!big_copy(ar, r->heap, a->heap))
            return false;
        num_tidy_heap(r);
        return true;
    }
    if (!is_shared(from) && !start_sharing(ar, from))
        return false;
    ((shared_limbs *)from->held.object)->holders++;
    num_hold(r, from->held);
    *r->heap = from->coefficient;
    return true;
}

size_t num_heap_bytes(const num *a) {
    const num_heap *const heap = num_heap_of(a);
    if (!is_shared(heap))
        return heap->coefficient.room * sizeof(dot_limb);
    const shared_limbs *const shared = heap->held.object;
    return share_of_bytes(shared->owner.room * sizeof(dot_limb), shared->holders);
}
