/* Inexact functions of one argument, each described by a few facts. */
#ifndef BUILTIN_ELEMENTARY_H
#define BUILTIN_ELEMENTARY_H

#include "builtin/invocation.h"
#include "real/series/constants.h"

typedef enum real_domain {
    DOMAIN_ALL,
    DOMAIN_POSITIVE,
    DOMAIN_UP_TO_ONE, /* in magnitude */
    DOMAIN_UNDER_ONE, /* likewise */
    DOMAIN_FROM_ONE
} real_domain;

typedef enum elementary {
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    EXP,
    LOG,
    SINH,
    COSH,
    TANH,
    ASINH,
    ACOSH,
    ATANH
} elementary;

bool check_domain(invocation *in, size_t index, real_domain domain);

/* The result is a function of the first argument, cut to scale. */
bool give_elementary(invocation *in, elementary which);

/* The same, for a row whose variant is the function. */
bool run_elementary(invocation *in);

/* Sets *r to the first argument in lowest terms if that has few digits and the scale is long enough
 * for a series to be worth a thought. Otherwise sets its numerator to 0. */
bool series_argument(invocation *in, short_ratio *r);

#endif
