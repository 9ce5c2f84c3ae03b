/* Finding the powers, roots and logarithms that come out exact. */
#ifndef REAL_RATIONAL_H
#define REAL_RATIONAL_H

#include "real/real.h"

/* A fraction with more places has a denominator of at least 2^64, and no number but 1 that fits in
 * memory is a perfect power of that degree. */
enum { RATIONAL_MOST_PLACES = 63 };

/* Sets *denominator to 0, and leaves the numerator alone, if it would not fit. */
bool rational_lowest_terms(arith *ar, num *numerator, uint64_t *denominator, const num *a);

/* Sets *exact, and r if it is, when a > 0 is an integer to the power `degree`. */
bool rational_integer_root(arith *ar, big *r, bool *exact, const big *a, uint64_t degree);

/* Sets *found, and r if so, when f(x) or f(x, y) is a power, a root or a logarithm that may lie on
 * a cut. r is then its true value, cut to `places`. `value` is a ball around it: a logarithm may be
 * missed unless that has a radius under a quarter of the last place. */
bool rational_value(arith *ar, num *r, bool *found, real_function f, const num *x, const num *y,
                    const ball *value, uint32_t places);

#endif
