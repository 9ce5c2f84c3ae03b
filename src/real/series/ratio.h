/* A short_ratio's magnitude, in lowest terms. */
#ifndef REAL_SERIES_RATIO_H
#define REAL_SERIES_RATIO_H

#include "real/series/constants.h"

typedef struct lowest_terms {
    dot_limb above, below;
} lowest_terms;

/* For x != 0. */
static inline lowest_terms ratio_reduce(short_ratio x) {
    const dot_limb above = x.numerator < 0 ? -(dot_limb)x.numerator : (dot_limb)x.numerator;
    const dot_limb common = mpn_gcd_1(&above, 1, x.denominator);
    return (lowest_terms){above / common, x.denominator / common};
}

#endif
