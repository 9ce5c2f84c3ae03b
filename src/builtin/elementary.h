/* Inexact functions of one argument, each described by a few facts. */
#ifndef BUILTIN_ELEMENTARY_H
#define BUILTIN_ELEMENTARY_H

#include "builtin/bracket.h"
#include "builtin/invocation.h"
#include "builtin/quick.h"
#include "series/constants.h"

typedef enum real_domain {
    DOMAIN_ALL,
    DOMAIN_POSITIVE,
    DOMAIN_UP_TO_ONE, /* in magnitude */
    DOMAIN_UNDER_ONE, /* likewise */
    DOMAIN_FROM_ONE
} real_domain;

typedef struct elementary {
    mpfr_function *evaluate;
    ball_slope slope;
    real_domain domain;
    /* A real_problem's side_of_one, for a negative and for a positive argument. */
    int32_t sides_of_one[2];
    quick_function *quick; /* may be NULL */
} elementary;

bool check_domain(invocation *in, size_t index, real_domain domain);

/* The result is f of the first argument, cut to scale. */
bool give_elementary(invocation *in, const elementary *f);

/* Sets *r to the first argument in lowest terms if that has few digits and the scale is long enough
 * for a series to be worth a thought. Otherwise sets its numerator to 0. */
bool series_argument(invocation *in, short_ratio *r);

#endif
