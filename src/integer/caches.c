#include "integer/caches.h"

#include "base/memory.h"

bool arith_make_caches(arith *ar) {
    ar->caches = mem_zeroed(1, sizeof *ar->caches);
    return ar->caches != NULL || fault_no_memory(&ar->fault);
}

void arith_shrink_caches(arith *ar, size_t limbs) {
    arith_caches *const caches = ar->caches;
    if (caches == NULL)
        return;
    if (caches->tens != NULL)
        ten_powers_shrink(ar, caches->tens, limbs);
    if (caches->last_divisor.value.room > limbs)
        divisor_close(ar, &caches->last_divisor);
    shelf_shrink(&caches->idle, limbs); /* last, since the others leave buffers there */
}

void arith_free_caches(arith *ar) {
    if (ar->caches == NULL)
        return;
    arith_shrink_caches(ar, 0);
    for (size_t i = 0; i < DIVISOR_SLOTS; i++)
        divisor_slot_free(&ar->caches->divisor_slots[i]);
    mem_free(ar->caches->tens);
    mem_free(ar->caches);
    ar->caches = NULL;
}
