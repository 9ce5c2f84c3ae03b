/* What the files of the long-integer layer share. */
#ifndef BIG_INTERNAL_H
#define BIG_INTERNAL_H

#include "big/big.h"

enum { LIMB_BITS = 64, SPARE_COUNT = 2 };

typedef struct arith_caches {
    /* Work that can fail builds its result in a spare, then trades buffers with its destination. */
    big spares[SPARE_COUNT];
} arith_caches;

bool arith_make_caches(arith *ar);

static inline bool arith_need_caches(arith *ar) {
    return ar->caches != NULL || arith_make_caches(ar);
}

/* Gives r a buffer of at least that many limbs, and the value zero. */
bool big_replace_buffer(arith *ar, big *r, size_t limbs);

/* Makes room for a new value; the old one may be lost, unless this fails. */
static inline bool big_prepare(arith *ar, big *r, size_t limbs) {
    return limbs <= r->room || big_replace_buffer(ar, r, limbs);
}

/* A spare with that much room, or NULL. */
static inline big *big_spare(arith *ar, size_t index, size_t limbs) {
    if (!arith_need_caches(ar))
        return NULL;
    big *spare = &ar->caches->spares[index];
    return big_prepare(ar, spare, limbs) ? spare : NULL;
}

/* Completes a result whose limbs are written, of which the high ones may be zero. */
static inline void big_finish(big *r, size_t size, bool negative) {
    while (size > 0 && r->limbs[size - 1] == 0)
        size--;
    r->size = size;
    r->negative = negative && size > 0;
}

static inline bool big_set_zero(big *r) {
    r->size = 0;
    r->negative = false;
    return true;
}

#endif
