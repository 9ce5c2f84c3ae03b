/* Division by way of a reciprocal, which may be kept for the next time. */
#ifndef INTEGER_DIVISOR_H
#define INTEGER_DIVISOR_H

#include "integer/multiplier.h"
#include "integer/short_divide.h"

/* Set the value of a {0}; the rest is made when needed. */
typedef struct divisor {
    big value;      /* positive, of at least 2 limbs where the reciprocal is used */
    uint32_t uses;  /* counted up to REGULAR_USES */
    size_t block;   /* the quotient limbs that one step yields; 0 while there is no reciprocal */
    big reciprocal; /* to block + 1 limbs */
    multiplier by_reciprocal, by_value;
    short_reciprocal for_short_quotients;
} divisor;

/* Two uses are often a quotient and its remainder. From then on a divisor is worth a longer
 * reciprocal and kept transforms. */
enum { REGULAR_USES = 2 };

static inline bool divisor_is_regular(const divisor *d) {
    return d->uses == REGULAR_USES;
}

/* Drops all that was derived from the value, which may then change. */
void divisor_forget(arith *ar, divisor *d);
void divisor_close(arith *ar, divisor *d);

/* As big_divide, by whichever method suits the sizes and the divisor's past. */
bool divisor_divide(arith *ar, big *quotient, big *remainder, const big *a, divisor *d);

/* The magnitudes of a / d and, unless it is NULL, of the remainder. The dividend is at least as
 * long as the divisor. The results are apart from the operands, and are lost on failure. */
bool divisor_apply_reciprocal(arith *ar, big *quotient, big *remainder, const big *a, divisor *d);

/* B^(d->size + precision) / d, with a relative error of at most 3 / B^precision. r is not d, and is
 * lost on failure. */
bool big_reciprocal(arith *ar, big *r, const big *d, size_t precision);

#endif
