/* What the special functions share. Each is worked out at the midpoint of its argument, and then
 * widened by a bound on its slope. */
#ifndef REAL_SPECIAL_SPECIAL_H
#define REAL_SPECIAL_SPECIAL_H

#include "real/by_mpfr.h"
#include "real/internal.h"

static inline bool refuse_as_too_slow(arith *ar, uint64_t precision) {
    return fault_raise(&ar->fault, "the result needs %.0f digits, which would take hours",
                       (double)precision / LOG2_OF_TEN);
}

static inline bool at_center(arith *ar, ball *r, mpfr_unary *f, const ball *x, uint64_t precision) {
    enum { QUICK_BITS = 1000 };
    const bool is_long = precision + big_bits(&x->mid) > QUICK_BITS;
    return enclose_by_mpfr(
        ar, r, &(mpfr_job){.of_one = f, .x = x, .precision = precision, .may_be_slow = is_long});
}

/* Whether x is exactly a multiple of 2^bits. */
static inline bool is_multiple_of_power(const ball *x, int64_t bits) {
    return ball_is_exact(x) &&
           (x->mid.size == 0 || x->exponent + (int64_t)mpn_scan1(x->mid.limbs, 0) >= bits);
}

/* For an x that it suits and that is clear of the poles. The radius is ignored. */
bool gamma_series_suits(const ball *x, uint64_t precision);
unary_function gamma_by_series;

#endif
