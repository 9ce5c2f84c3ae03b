/* Integers with their factors of two, or their dropped low limbs, kept as an exponent. */
#ifndef REAL_SERIES_SCALED_H
#define REAL_SERIES_SCALED_H

#include "integer/big.h"

/* digits * 2^twos */
typedef struct scaled {
    big digits;
    uint64_t twos;
} scaled;

/* A view of at most that many top limbs, which is off by less than one part in B^(limbs - 1). */
static inline scaled scaled_top(const scaled *a, size_t limbs) {
    const size_t dropped = a->digits.size > limbs ? a->digits.size - limbs : 0;
    return (scaled){big_above(&a->digits, dropped), a->twos + 64 * dropped};
}

/* Moves the low zero bits of a != 0 into its exponent. */
bool scaled_strip(arith *ar, scaled *a);

/* r is neither operand, and is lost on failure. */
bool scaled_mul(arith *ar, scaled *r, const scaled *a, const scaled *b);

/* r += b. Both own their limbs; b may be written in another form, and r is lost on failure. */
bool scaled_accumulate(arith *ar, scaled *r, scaled *b);

typedef struct quotient {
    scaled numerator, denominator;
} quotient;

void quotient_free(quotient *x);

/* x * B^limbs, less than 1 + 1 / 2^60 off. Consumes x, to keep the peak of memory low. */
bool quotient_to_fixed(arith *ar, big *r, quotient *x, size_t limbs);

#endif
