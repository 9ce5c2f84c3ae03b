/* Sums a series whose terms have a rational ratio:
 *
 *     S = sum over k >= 0 of  a(k) * p(1) p(2) ... p(k) / q(1) q(2) ... q(k)
 *
 * The terms must be positive, or else shrink so fast that the first one rules the sum. */
#ifndef REAL_SERIES_SERIES_H
#define REAL_SERIES_SERIES_H

#include "real/series/scaled.h"

/* (slope * k + offset)^power: positive for k >= 1, with slope and offset coprime. */
typedef struct linear {
    uint32_t slope;
    int32_t offset;
    uint32_t power;
} linear;

enum { MOST_LINEARS = 3 };

typedef struct polynomial {
    big constant;
    size_t count;
    linear linears[MOST_LINEARS];
} polynomial;

typedef struct series {
    polynomial p, q;
    big a_slope, a_offset; /* a(k) = a_slope * k + a_offset */
    bool forks_freely;     /* for speed on many threads, at a cost in memory for each */
} series;

/* S, with a relative error below 1 / B^limbs. The caller frees the sum in any case. */
bool series_sum(arith *ar, quotient *sum, const series *s, size_t limbs);

#endif
