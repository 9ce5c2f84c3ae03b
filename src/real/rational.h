/* Finding the powers, roots and logarithms that come out exact. */
#ifndef REAL_RATIONAL_H
#define REAL_RATIONAL_H

#include "decimal/num.h"

/* A fraction with more places has a denominator of at least 2^64, and no number but 1 that fits in
 * memory is a perfect power of that degree. */
enum { RATIONAL_MOST_PLACES = 63 };

/* Sets *denominator to 0, and leaves the numerator alone, if it would not fit. */
bool rational_lowest_terms(arith *ar, num *numerator, uint64_t *denominator, const num *a);

/* For a > 0. Sets *exact, and r if it is, when a is a rational number to the power `degree`. A
 * degree of 0 stands for one that does not fit. */
bool rational_root(arith *ar, num *r, bool *exact, const num *a, uint64_t degree);

/* The root of a >= 0 cut to `places`, for degree >= 1 and degree * places <= NUM_MAX_SCALE. */
bool rational_cut_root(arith *ar, num *r, const num *a, uint64_t degree, uint32_t places);

#endif
