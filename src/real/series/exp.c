/* exp(u / v) has a(k) = 1, p(k) = u and q(k) = v k. A negative argument takes the reciprocal, so
 * that no terms cancel. */
#include "integer/limbs.h"
#include "real/series/ratio.h"
#include "real/series/series.h"

#include <math.h>

/* Tuned on an AMD Zen 3. */
enum { LEAST_BITS = 2300, BITS_FOR_EACH_UNIT = 50 };

static double value_of(short_ratio x) {
    return (double)x.numerator / (double)x.denominator;
}

static double whole_bits(short_ratio x) {
    return x.numerator > 0 ? value_of(x) * M_LOG2E : 0;
}

bool series_exp_is_quicker(short_ratio x, uint64_t bits) {
    return x.denominator != 0 && x.numerator != 0 &&
           (double)bits >= LEAST_BITS + BITS_FOR_EACH_UNIT * fabs(value_of(x));
}

bool series_exp(arith *ar, big *r, short_ratio x, size_t limbs) {
    static const dot_limb one = 1;
    const lowest_terms size = ratio_magnitude(x);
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
