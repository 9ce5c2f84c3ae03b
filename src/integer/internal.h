/* What the files of the long-integer layer share. */
#ifndef INTEGER_INTERNAL_H
#define INTEGER_INTERNAL_H

#include "integer/caches.h"
#include "integer/divisor.h"
#include "integer/limbs.h"

/* Makes `fresh` a zero with room for that many limbs, to take the place of r, which has too few. */
bool big_open_successor(arith *ar, big *fresh, const big *r, size_t limbs);

/* Gives up r's buffer for the successor, which now holds r's new value. Always true. */
bool big_adopt_successor(arith *ar, big *r, const big *fresh);

/* a * b * B^zeros. */
bool big_mul_shifted(arith *ar, big *r, const big *a, const big *b, size_t zeros);

/* Refuses work on that many limbs if it cannot fit, at so many bytes of peak for each. */
static inline bool big_fits(arith *ar, size_t limbs, uint32_t bytes_each, const char *what) {
    return limbs < 1 << 16 || fault_unless_fits(&ar->fault, (double)limbs * bytes_each, what);
}

#endif
