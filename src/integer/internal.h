/* What the files of the long-integer layer share. */
#ifndef INTEGER_INTERNAL_H
#define INTEGER_INTERNAL_H

#include "integer/caches.h"
#include "integer/divisor.h"
#include "integer/limbs.h"

#include <string.h>

/* Makes `fresh` a zero with room for that many limbs, to take the place of r, which has too few. */
bool big_open_successor(arith *ar, big *fresh, const big *r, size_t limbs);

/* Gives up r's buffer for the successor, which now holds r's new value. Always true. */
bool big_adopt_successor(arith *ar, big *r, const big *fresh);

/* Makes r a few limbs that are not its own, of which the high ones may be zero. */
static inline bool big_set_short(arith *ar, big *r, const dot_limb *limbs, size_t size,
                                 bool negative) {
    while (size > 0 && limbs[size - 1] == 0)
        size--;
    if (UNLIKELY(size > r->room) && !big_replace_buffer(ar, r, size))
        return false;
    /* Limbs that were just stored one by one stall the wide loads of memcpy, for a while. */
    enum { WORTH_A_STALL = 12 };
    dot_limb *const to = r->limbs;
    if (size >= WORTH_A_STALL)
        memcpy(to, limbs, size * sizeof *to);
    else
        for (size_t i = 0; i < size; i++)
            to[i] = *(const volatile dot_limb *)&limbs[i];
    r->size = size;
    r->negative = negative && size > 0;
    return big_tighten(ar, r);
}

/* Writes a * b, for a, b != 0, to as many limbs as they have together, and makes *view that. */
static inline bool big_mul_to_limbs(arith *ar, big *view, dot_limb *limbs, const big *a,
                                    const big *b) {
    const dot_status status = a->limbs == b->limbs && a->size == b->size
                                  ? dot_sqr(ar->dot, limbs, a->limbs, a->size)
                                  : dot_mul(ar->dot, limbs, a->limbs, a->size, b->limbs, b->size);
    if (UNLIKELY(status != DOT_OK)) {
        arith_check(ar, status);
        return false;
    }
    const size_t size = a->size + b->size;
    *view = (big){limbs, size - (limbs[size - 1] == 0), 0, a->negative != b->negative};
    return true;
}

/* a * b * B^zeros. */
bool big_mul_shifted(arith *ar, big *r, const big *a, const big *b, size_t zeros);

/* Refuses work on that many limbs if it cannot fit, at so many bytes of peak for each. */
static inline bool big_fits(arith *ar, size_t limbs, uint32_t bytes_each, const char *what) {
    return limbs < 1 << 16 || fault_unless_fits(&ar->fault, (double)limbs * bytes_each, what);
}

#endif
