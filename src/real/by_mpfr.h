/* Calls to MPFR, on balls. */
#ifndef REAL_BY_MPFR_H
#define REAL_BY_MPFR_H

#include "real/ball.h"

#include <mpfr.h>

typedef int mpfr_unary(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding);
typedef int mpfr_binary(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding);

/* One of the functions is set. It errs by at most a unit in the last place, or returns 0. */
typedef struct mpfr_job {
    mpfr_unary *of_one;
    mpfr_binary *of_two;
    const ball *x, *y;
    uint64_t precision;
    bool may_be_slow; /* even at a short precision */
} mpfr_job;

/* A ball around the function of the midpoints; unknown where that is undefined. */
bool enclose_by_mpfr(arith *ar, ball *r, const mpfr_job *job);

#endif
