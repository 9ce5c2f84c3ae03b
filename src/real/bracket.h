/* The true value of an inexact function, cut toward zero to a number of places. */
#ifndef REAL_BRACKET_H
#define REAL_BRACKET_H

#include "real/ball.h"

typedef struct real_problem real_problem;

/* No precision can settle a value that lies on a cut. So the caller deals with such values first,
 * unless they are zero, or `enclose` finds them exact, or `is_exactly` knows them. */
struct real_problem {
    /* Sets r, at its precision, to a ball around the value. */
    void (*enclose)(ball *r, const real_problem *p);
    const num *x, *y; /* y may be NULL */
    const void *detail;
    /* Positive or negative if an inexact value is known to be above or below 1 in magnitude. This
     * settles tanh(10^6) and its like, which are nearer to 1 than any fair precision shows. */
    int32_t side_of_one;
    bool always_slow;
    bool (*is_exactly)(arith *ar, bool *exact, const real_problem *p, const num *candidate);
};

bool bracket(arith *ar, num *r, const real_problem *p, uint32_t places);

#endif
