/* The Taylor series of the sine of a short fraction, and of the arcs of a binary one. */
#include "integer/limbs.h"
#include "real/series/ratio.h"
#include "real/series/series.h"

#include <stdlib.h>

/* Tuned on an AMD Zen 3. */
enum { LEAST_BITS = 2300, BITS_FOR_EACH_BIT = 300 };

static const dot_limb one = 1;

bool series_sin_is_quicker(short_ratio x, uint64_t bits) {
    if (x.denominator == 0 || x.numerator == 0)
        return false;
    const lowest_terms size = ratio_magnitude(x);
    const double length = log2((double)size.above) + log2((double)size.below);
    return (double)bits >= LEAST_BITS + BITS_FOR_EACH_BIT * length;
}

/* u / v times the sum of a series, whose constants have the ratio u^2 / (factor v^2). */
static bool sum_odd(arith *ar, big *r, series *s, int32_t factor, const big *u, const big *v,
                    size_t limbs) {
    quotient sum = {0};
    scaled below = {0};
    big *const above = &sum.numerator.digits;
    s->a_offset = big_view(&one, 1, false);
    bool ok = big_mul(ar, &s->p.constant, u, u) && big_mul(ar, &s->q.constant, v, v) &&
              big_mul_limb(ar, &s->q.constant, &s->q.constant, (dot_limb)abs(factor));
    if (factor < 0)
        big_negate(&s->p.constant);
    const size_t zeros =
        least_size((big_bits(v) - least_size(big_bits(v), big_bits(u) + 1)) / LIMB_BITS, limbs);
    ok = ok && series_sum(ar, &sum, s, limbs - zeros + 1) && big_mul(ar, above, above, u) &&
         big_copy(ar, &below.digits, v) && scaled_strip(ar, &below) &&
         big_mul(ar, &sum.denominator.digits, &sum.denominator.digits, &below.digits);
    sum.denominator.twos += below.twos;
    ok = ok && quotient_to_fixed(ar, r, &sum, limbs);
    quotient_free(&sum);
    big_free(&below.digits);
    big_free(&s->p.constant);
    big_free(&s->q.constant);
    return ok;
}

/* p(k) = -u^2 and q(k) = v^2 2k (2k + 1). */
bool series_sin(arith *ar, big *r, short_ratio x, uint32_t halvings, size_t limbs) {
    const lowest_terms size = ratio_magnitude(x);
    const big u = big_view(&size.above, 1, x.numerator < 0),
              below = big_view(&size.below, 1, false);
    series taylor = {.q = {.count = 2, .linears = {{1, 0, 1}, {2, 1, 1}}}};
    big v = {0};
    const bool ok =
        big_shift_left(ar, &v, &below, halvings) && sum_odd(ar, r, &taylor, -2, &u, &v, limbs);
    big_free(&v);
    return ok;
}

/* p(k) = -u^2 (2k - 1) and q(k) = v^2 (2k + 1), without the minus for atanh. */
bool series_small_arc(arith *ar, big *r, bool circular, const big *u, uint64_t point,
                      size_t limbs) {
    const big unit = big_view(&one, 1, false);
    series taylor = {.p = {.count = 1, .linears = {{2, -1, 1}}},
                     .q = {.count = 1, .linears = {{2, 1, 1}}}};
    big v = {0};
    const bool ok = big_shift_left(ar, &v, &unit, point) &&
                    sum_odd(ar, r, &taylor, circular ? -1 : 1, u, &v, limbs);
    big_free(&v);
    return ok;
}
