/* The common functions of short arguments at short scales, in 128-bit fixed point. */
#ifndef REAL_FIXED_H
#define REAL_FIXED_H

#include "decimal/num.h"

/* The true magnitude times 2^point is within `radius` of `magnitude`. */
typedef struct estimate {
    uint128 magnitude;
    uint64_t radius;
    uint32_t point;
    bool negative;
} estimate;

/* x = magnitude / 10^places, with a magnitude below 2^127 and at most 38 places. */
typedef struct fixed_argument {
    uint128 magnitude;
    uint32_t places;
    bool negative;
} fixed_argument;

/* False if x is too large for the method. fixed_log needs x > 0. */
typedef bool fixed_function(estimate *r, const fixed_argument *x);
fixed_function fixed_sin, fixed_cos, fixed_atan, fixed_exp, fixed_log;

/* Sets r to f(x) cut to that many places, if the estimate settles it. Otherwise false. */
bool fixed_try(num *r, fixed_function *f, const num *x, uint32_t places);

#endif
