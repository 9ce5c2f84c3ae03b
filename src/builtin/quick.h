/* The common functions of short arguments at short scales, in 128-bit fixed point. */
#ifndef BUILTIN_QUICK_H
#define BUILTIN_QUICK_H

#include "number/num.h"

/* The true magnitude times 2^point is within `radius` of `magnitude`. */
typedef struct estimate {
    uint128 magnitude;
    uint64_t radius;
    uint32_t point;
    bool negative;
} estimate;

/* x = magnitude / 10^places, with a magnitude below 2^127 and at most 38 places. */
typedef struct quick_argument {
    uint128 magnitude;
    uint32_t places;
    bool negative;
} quick_argument;

/* False if x is too large for the method. quick_log needs x > 0. */
typedef bool quick_function(estimate *r, const quick_argument *x);
quick_function quick_sin, quick_cos, quick_atan, quick_exp, quick_log;

/* Sets r to f(x) cut to that many places, if the estimate settles it. Otherwise false. */
bool quick_try(num *r, quick_function *f, const num *x, uint32_t places);

#endif
