/* Short divisors that come again, as a modulus does, and what is kept for them. */
#ifndef INTEGER_SEATS_H
#define INTEGER_SEATS_H

#include "integer/short_divide.h"

/* Divisors compete for a few seats, by a hash. Each use of the one that is seated earns it a
 * credit, and each use of a rival costs it one, so passing divisors do not unseat a modulus. */
typedef struct seat {
    dot_limb hash;
    uint32_t credit;
    uint32_t remainders; /* that a table would have served, counted until one is made */
    big value;           /* 0 until the credit is worth a reciprocal */
    short_reciprocal reciprocal;
    big table; /* only a buffer, for the rows of short/fold.h */
} seat;

enum { SEAT_BITS = 4, SEATS = 1 << SEAT_BITS };

/* As big_divide_short, by the quickest method that b has earned. */
bool big_divide_seated(arith *ar, big *quotient, big *remainder, const big *a, const big *b);

void seat_free(seat *s);

#endif
