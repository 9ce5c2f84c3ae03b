/* A run of terms [first, end) as three integers: P and Q are the products of its p's and q's, and
 * T / Q is its sum, were it the start of the series. All three may be divided by one number. */
#ifndef REAL_SERIES_RUN_H
#define REAL_SERIES_RUN_H

#include "real/series/sieve.h"

typedef struct run {
    scaled p, q, t;
    tally removed;
} run;

/* Works a short run out term by term, for first >= 1. `scratch` is two numbers. */
bool run_by_terms(arith *ar, run *r, const series *s, uint64_t first, uint64_t end, big *scratch);

#endif
