/* exp(u / v) has a(k) = 1, p(k) = u and q(k) = v k. A negative argument takes the reciprocal, so
 * that no terms cancel. */
#include "integer/limbs.h"
#include "real/series/cut.h"
#include "real/series/ratio.h"
#include "real/series/series.h"

#include <math.h>

/* Tuned on an AMD Zen 3. */
enum { LEAST_PLACES = 700, PLACES_FOR_EACH_UNIT = 15 };

static double value_of(short_ratio x) {
    return (double)x.numerator / (double)x.denominator;
}

static double whole_bits(short_ratio x) {
    return x.numerator > 0 ? value_of(x) * M_LOG2E : 0;
}

bool series_exp_is_quicker(short_ratio x, uint64_t places) {
    return x.numerator != 0 &&
           (double)places >= LEAST_PLACES + PLACES_FOR_EACH_UNIT * fabs(value_of(x));
}

static bool approximate_exp(arith *ar, big *r, const void *argument, size_t limbs) {
    static const dot_limb one = 1;
    const short_ratio x = *(const short_ratio *)argument;
    const lowest_terms size = ratio_reduce(x);
    const series taylor = {.p = {.constant = big_view(&size.above, 1, false)},
                           .q = {big_view(&size.below, 1, false), 1, {{1, 0, 1}}},
                           .a_offset = big_view(&one, 1, false)};
    quotient sum = {0};
    bool ok = series_sum(ar, &sum, &taylor, limbs + (size_t)(whole_bits(x) / LIMB_BITS) + 1);
    if (x.numerator < 0)
        sum = (quotient){sum.denominator, sum.numerator};
    ok = ok && quotient_to_fixed(ar, r, &sum, limbs);
    quotient_free(&sum);
    return ok;
}

bool series_exp(arith *ar, big *r, short_ratio x, uint64_t places) {
    if (x.numerator == 0)
        return fault_raise(&ar->fault, "the series for e(x) needs an x other than 0");
    return cut_to_places(ar, r, approximate_exp, &x, places, fabs(value_of(x)) * M_LOG2E);
}
