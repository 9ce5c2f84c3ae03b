/* Constants to many places, by binary splitting on libdot.
 * Each result is the true value times 10^places, cut toward zero. */
#ifndef REAL_SERIES_CONSTANTS_H
#define REAL_SERIES_CONSTANTS_H

#include "integer/big.h"

/* pi / 2^halvings: 2 halvings give atan(1). */
bool series_pi(arith *ar, big *r, uint32_t halvings, uint64_t places);

/* A rational argument of few digits. */
typedef struct short_ratio {
    int64_t numerator;
    uint64_t denominator; /* at least 1 */
} short_ratio;

/* Whether the series is expected to beat MPFR for this argument and length. */
bool series_exp_is_quicker(short_ratio x, uint64_t places);
bool series_log_is_quicker(short_ratio x, uint64_t places);

/* For arguments that the functions above accept. They refuse e(0), l(1) and l(x <= 0). */
bool series_exp(arith *ar, big *r, short_ratio x, uint64_t places);
bool series_log(arith *ar, big *r, short_ratio x, uint64_t places);

#endif
