/* The real functions. Arguments and a precision go in, and a ball around the value comes out. */
#ifndef REAL_REAL_H
#define REAL_REAL_H

#include "real/ball.h"

/* Two arguments come in the order of the built-in function. */
typedef enum real_function {
    REAL_PI, /* no argument */
    REAL_EXP,
    REAL_LOG,
    REAL_LOG2,
    REAL_LOG10,
    REAL_SIN,
    REAL_COS,
    REAL_TAN,
    REAL_ASIN,
    REAL_ACOS,
    REAL_ATAN,
    REAL_SINH,
    REAL_COSH,
    REAL_TANH,
    REAL_ASINH,
    REAL_ACOSH,
    REAL_ATANH,
    REAL_TO_DEGREES,
    REAL_TO_RADIANS,
    REAL_GAMMA,
    REAL_LGAMMA, /* log |gamma(x)| */
    REAL_ZETA,
    REAL_ERF,
    REAL_ERFC,
    REAL_ATAN2,    /* (y, x) */
    REAL_LOG_BASE, /* (x, base) */
    REAL_POW,      /* (x, y), for x >= 0, and y > 0 if x is 0 */
    REAL_ROOT,     /* (x, n), for an exact integer n >= 1, which is odd if x is negative */
    REAL_BESSEL_J, /* (n, x), for an exact integer n */
    REAL_FUNCTION_COUNT
} real_function;

/* Where the first argument must lie. */
typedef enum real_domain {
    DOMAIN_ALL,
    DOMAIN_POSITIVE,
    DOMAIN_UP_TO_ONE, /* in magnitude */
    DOMAIN_UNDER_ONE, /* likewise */
    DOMAIN_FROM_ONE,
    DOMAIN_NOT_ONE,
    DOMAIN_OF_GAMMA /* neither 0 nor a negative integer */
} real_domain;

real_domain real_domain_of(real_function f);

/* The words after "x must", for a domain other than DOMAIN_ALL. */
const char *real_domain_rule(real_domain domain);

/* Sets r, which is neither argument, to a ball around f(x) or f(x, y). An unused argument is NULL.
 *
 * The caller knows that the true arguments are in the domain. Their balls may cross a closed edge
 * of it, as for asin(1). One that holds a pole or a jump, or is too wide, gives an unknown result.
 * The result has about `precision` good bits, less what the arguments' radii cost and what cancels
 * near a zero other than 0 and 1; it narrows without end as they do and the precision rises. A
 * result out of range, or one that would take hours, is an error. */
bool real_enclose(arith *ar, ball *r, real_function f, const ball *x, const ball *y,
                  uint64_t precision);

/* What is known of |f(x)| without its digits, for an x other than 0. This settles tanh(10^6) and
 * its like, which no fair precision does. A sine or a cosine may also equal the level. */
typedef struct real_side {
    int32_t side;   /* 1 if it is above the level, -1 if below, and 0 if nothing is known */
    int32_t halves; /* twice the level */
} real_side;

/* `value` is a ball around f(x) that shows its sign, and |x| is below 2^(top + 2). */
real_side real_known_side(real_function f, bool x_is_negative, int64_t top, const ball *value);

/* The true value for decimal arguments in the domain, cut toward zero. r is neither argument. */
bool real_cut(arith *ar, num *r, real_function f, const num *x, const num *y, uint32_t places);

#endif
