/* The powers of a base at which radix conversion splits its work. */
#ifndef INTEGER_LADDER_H
#define INTEGER_LADDER_H

#include "integer/multiplier.h"

/* base^digits = power * B^zeros. Rungs have a multiple of 64 digits, so that the base's factors of
 * two come to whole limbs and never enter a product. */
typedef struct rung {
    size_t digits, zeros;
    big power;
    multiplier by_power; /* left for the user to open */
} rung;

enum { MOST_RUNGS = 48 };

/* Each rung has twice the digits of the one below. */
typedef struct ladder {
    size_t height;
    rung rungs[MOST_RUNGS];
} ladder;

/* For splitting `count` digits into leaves of about `leaf_limbs` at most. Close it in any case. */
bool ladder_open(arith *ar, ladder *l, uint32_t base, size_t count, size_t leaf_limbs);
void ladder_close(arith *ar, ladder *l);

/* The highest rung with fewer than `count` digits, or NULL if that many make a leaf. */
const rung *ladder_rung_below(const ladder *l, size_t count);

/* (base without its factors of two)^exponent. */
bool odd_part_power(arith *ar, big *r, uint32_t base, uint64_t exponent);

#endif
