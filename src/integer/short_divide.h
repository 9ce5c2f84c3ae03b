/* Division of a few limbs by a few limbs, on the stack. */
#ifndef INTEGER_SHORT_DIVIDE_H
#define INTEGER_SHORT_DIVIDE_H

#include "integer/big.h"
#include "integer/thresholds.h"

/* Whether these sizes are for big_divide_short. */
static inline bool is_short_division(size_t dividend_size, size_t divisor_size) {
    return divisor_size >= 2 && divisor_size <= SHORT_DIVIDE_LIMBS &&
           dividend_size - divisor_size < SHORT_DIVIDE_LIMBS + 2;
}

/* The leading limbs of 1 / d, made when they are first needed. {0} has none. */
typedef struct short_reciprocal {
    big limbs; /* floor((B^k - 1) / d) for some k */
} short_reciprocal;

/* As big_divide, for a dividend at least as long as b. `kept` is NULL, or serves b alone. */
bool big_divide_short(arith *ar, big *quotient, big *remainder, const big *a, const big *b,
                      short_reciprocal *kept);

/* Short divisors compete for a few seats, by a hash. Each use of the one that is seated earns it a
 * credit, and each use of a rival costs it one, so passing divisors do not unseat a modulus. */
typedef struct seat {
    dot_limb hash;
    uint32_t credit;
    big value; /* 0 until the credit is worth a reciprocal */
    short_reciprocal reciprocal;
} seat;

enum { SEAT_BITS = 4, SEATS = 1 << SEAT_BITS };

/* As big_divide_short, with a reciprocal if b has come often. */
bool big_divide_seated(arith *ar, big *quotient, big *remainder, const big *a, const big *b);

void seat_free(seat *s);

#endif
