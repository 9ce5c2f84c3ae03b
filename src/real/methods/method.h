/* A way to compute the four functions on which the other elementary ones stand. */
#ifndef REAL_METHODS_METHOD_H
#define REAL_METHODS_METHOD_H

#include "real/internal.h"

/* The arguments are the midpoints, which are not zero, but for the x of a short angle. The error is
 * about 2^-bits: of the value for exp, and absolute for the rest. A ball is borrowed during each
 * call. */
typedef struct method {
    bool (*exp)(arith *ar, ball *r, const ball *x, uint64_t bits);
    bool (*log)(arith *ar, ball *r, const ball *x, uint64_t bits);
    /* Either result may be NULL. */
    bool (*sin_cos)(arith *ar, ball *sine, ball *cosine, const ball *x, uint64_t bits);
    /* atan(|y / x|) */
    bool (*angle)(arith *ar, ball *r, const ball *y, const ball *x, uint64_t bits);
    /* An argument of exp or sin_cos, and the binary logarithm of one of log, is below 2 to this
     * power. */
    uint32_t whole_bits;
    /* A short fraction's own series beats this method from this many times the precision at which
     * it beats MPFR. */
    uint32_t lead_over_mpfr;
} method;

extern const method by_lookup, by_rotation, by_mpfr;

const method *choose_method(arith *ar, geometry kind, uint64_t bits);

/* Frees a table of by_rotation, and leaves NULL, if its numbers have more than that many limbs. */
void arc_table_free(arc_table **table, size_t limbs);

#endif
