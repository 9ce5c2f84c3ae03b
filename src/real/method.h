/* A way to compute the four functions on which the other elementary ones stand. */
#ifndef REAL_METHOD_H
#define REAL_METHOD_H

#include "real/internal.h"

/* A method's argument to exp or sin_cos is below 2 to this power. */
enum { METHOD_WHOLE_BITS = 30 };

/* The arguments are the midpoints, which are not zero. The error is about 2^-bits: of the value for
 * exp, and absolute for the rest. A ball is borrowed during each call. */
typedef struct method {
    bool (*exp)(arith *ar, ball *r, const ball *x, uint64_t bits);
    bool (*log)(arith *ar, ball *r, const ball *x, uint64_t bits);
    /* Either result may be NULL. */
    bool (*sin_cos)(arith *ar, ball *sine, ball *cosine, const ball *x, uint64_t bits);
    /* atan(|y / x|) */
    bool (*angle)(arith *ar, ball *r, const ball *y, const ball *x, uint64_t bits);
} method;

extern const method by_mpfr;

#endif
