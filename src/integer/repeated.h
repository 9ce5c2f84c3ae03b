/* Short divisors that come again, as a modulus does, and what is kept for them. */
#ifndef INTEGER_REPEATED_H
#define INTEGER_REPEATED_H

#include "integer/short_divide.h"

/* A divisor's hash chooses its slot. Each use of the divisor that holds the slot earns it a credit,
 * and each use of another costs it one, so divisors that come only once do not evict a modulus. */
typedef struct divisor_slot {
    dot_limb hash;
    uint32_t credit;
    uint32_t remainders; /* counts up to the number that is worth a table */
    big value;           /* 0 until the credit is worth a reciprocal */
    short_reciprocal reciprocal;
    big table; /* only a buffer, for the rows of short/fold.h */
} divisor_slot;

enum { DIVISOR_SLOT_BITS = 4, DIVISOR_SLOTS = 1 << DIVISOR_SLOT_BITS };

/* As big_divide_short, but the more often b comes, the more is kept to speed it up. */
bool big_divide_maybe_repeated(arith *ar, big *quotient, big *remainder, const big *a,
                               const big *b);

void divisor_slot_free(divisor_slot *s);

#endif
