/* Real numbers known to within a bound: an MPFR midpoint and a power of two for the radius.
 * A result is made at the precision it was given, and is distinct from the operands. */
#ifndef REAL_BALL_H
#define REAL_BALL_H

#include "decimal/num.h"

#include <mpfr.h>

/* The true value is within 2^error of the midpoint. The error is -INFINITY for an exact value and
 * INFINITY when nothing is known. An infinite midpoint stands for a value too large for MPFR. */
typedef struct ball {
    mpfr_t mid;
    double error;
} ball;

/* What bounds a function's derivative. */
typedef enum ball_slope {
    SLOPE_GENTLE,      /* 1 */
    SLOPE_EXPONENTIAL, /* 1 + |f(x)| */
    SLOPE_TANGENT,     /* 1 + f(x)^2 */
    SLOPE_STEEP_AT_0,  /* 1 / x */
    SLOPE_STEEP_AT_1   /* the greater of 1 and 1 / |1 - |x|| */
} ball_slope;

typedef int mpfr_function(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding);

/* mpfr_log, but as quick a hair from 1 as anywhere. */
mpfr_function real_log;

void ball_init(ball *r, mpfr_prec_t precision);
void ball_clear(ball *r);

static inline mpfr_prec_t ball_precision(const ball *a) {
    return mpfr_get_prec(a->mid);
}

/* Initialises r to a, good to about `precision` bits beyond a's last digit. */
void ball_init_num(ball *r, const num *a, mpfr_prec_t precision);

/* The midpoint's magnitude is below 2 to this power; -INFINITY for zero. */
double ball_exponent(const ball *a);

/* Completes r, whose midpoint MPFR has just rounded with that ternary value, and which the errors
 * of the operands move by at most 2^inherited. */
void ball_finish(ball *r, int ternary, double inherited);

void ball_pi(ball *r);
void ball_mul(ball *r, const ball *a, const ball *b);
void ball_div(ball *r, const ball *a, const ball *b);
void ball_apply(ball *r, mpfr_function *f, ball_slope slope, const ball *x);
void ball_apply_num(ball *r, mpfr_function *f, ball_slope slope, const num *x);

#endif
