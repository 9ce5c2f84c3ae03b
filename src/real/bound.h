/* Upper bounds of a few digits and a vast range, for errors. Every operation rounds up. */
#ifndef REAL_BOUND_H
#define REAL_BOUND_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* fraction * 2^exponent. The fraction is 0, INFINITY, or from 1/2 to below 1. {0} is zero. */
typedef struct bound {
    double fraction;
    int64_t exponent;
} bound;

/* A greater bound is infinite, and a lesser one is raised to 2 to the minus this. */
#define BOUND_MOST_EXPONENT (INT64_C(1) << 60)

#define BOUND_INFINITE ((bound){INFINITY, BOUND_MOST_EXPONENT})

static inline bool bound_is_zero(bound a) {
    return a.fraction == 0;
}

static inline bool bound_is_infinite(bound a) {
    return a.fraction > 1;
}

/* Whether a < 2^exponent. */
static inline bool bound_is_under(bound a, int64_t exponent) {
    return bound_is_zero(a) || (a.exponent <= exponent && !bound_is_infinite(a));
}

/* 2^exponent, for an exponent within the range of a double. */
static inline double power_of_two(int64_t exponent) {
    const uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* factor * 2^exponent, for a factor that is 0, INFINITY, or from 2^-1000 to 2^1000. It is raised by
 * enough to cover a few roundings in the making of the factor. */
static inline bound bound_of(double factor, int64_t exponent) {
    if (factor == 0)
        return (bound){0};
    factor *= 1 + 0x1p-48;
    uint64_t bits;
    memcpy(&bits, &factor, sizeof bits);
    const int64_t own = (int64_t)(bits >> 52) - 1022;
    exponent += own;
    if (own > 1022 || exponent > BOUND_MOST_EXPONENT)
        return BOUND_INFINITE;
    return (bound){factor * power_of_two(-own),
                   exponent < -BOUND_MOST_EXPONENT ? -BOUND_MOST_EXPONENT : exponent};
}

/* a * 2^bits */
static inline bound bound_shift(bound a, int64_t bits) {
    return bound_of(a.fraction, a.exponent + bits);
}

static inline bound bound_add(bound a, bound b) {
    if (bound_is_zero(a) || bound_is_zero(b))
        return bound_is_zero(a) ? b : a;
    const bound high = a.exponent > b.exponent ? a : b, low = a.exponent > b.exponent ? b : a;
    const int64_t gap = high.exponent - low.exponent;
    return bound_of(high.fraction + low.fraction * power_of_two(gap < 60 ? -gap : -60),
                    high.exponent);
}

/* Zero times infinity is zero. */
static inline bound bound_mul(bound a, bound b) {
    return bound_is_zero(a) || bound_is_zero(b)
               ? (bound){0}
               : bound_of(a.fraction * b.fraction, a.exponent + b.exponent);
}

/* For a finite b that is a bound from below. Infinite if b is zero. */
static inline bound bound_div(bound a, bound b) {
    return bound_is_zero(b) ? BOUND_INFINITE
                            : bound_of(a.fraction / b.fraction, a.exponent - b.exponent);
}

/* An estimate: -INFINITY for zero. */
static inline double bound_log2(bound a) {
    return log2(a.fraction) + (double)a.exponent;
}

#endif
