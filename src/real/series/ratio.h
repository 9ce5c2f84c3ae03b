/* A short_ratio's magnitude, in lowest terms. */
#ifndef REAL_SERIES_RATIO_H
#define REAL_SERIES_RATIO_H

#include "real/series/constants.h"

typedef struct lowest_terms {
    dot_limb above, below;
} lowest_terms;

static inline lowest_terms ratio_magnitude(short_ratio x) {
    return (lowest_terms){x.numerator < 0 ? -(dot_limb)x.numerator : (dot_limb)x.numerator,
                          x.denominator};
}

#endif
