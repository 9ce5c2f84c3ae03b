/* Taylor series with no tables. Errors are counted in units of 2^-120; each product, quotient and
 * constant is cut, and so is off by less than 1. */
#include "real/fixed.h"

#include "decimal/small.h"

/* Below 2^8, with POINT bits of fraction. */
typedef uint128 fixed;

enum {
    POINT = 120,
    /* A series has under 50 terms, each off by at most 4, and its tail is under 8. The logarithm
     * doubles one series and adds at most 126 + 38 constants. */
    RADIUS = 1024,
    LONGEST_SCALE = 31,
    MOST_DOUBLINGS = 100
};

static const fixed ONE = (fixed)1 << POINT;
static const fixed HALF_PI = (fixed)0x01921FB54442D184 << 64 | 0x69898CC51701B839;
static const fixed LOG_2 = (fixed)0x00B17217F7D1CF79 << 64 | 0xABC9E3B39803F2F6;
static const fixed LOG_10 = (fixed)0x024D763776AAA2B0 << 64 | 0x5BA95B58AE0B4C28;

/* ---- Arithmetic ---- */

static inline fixed times(fixed a, fixed b) {
    return quad_shift_right(quad_product(a, b), POINT).low;
}

/* a / b, with POINT bits of fraction. */
static quad ratio(uint128 a, uint128 b) {
    uint128 remainder;
    return quad_divide(&remainder, (quad){.low = a << POINT, .high = a >> (128 - POINT)}, b);
}

/* |x| = count periods + rest, where the rest is off by at most count + 1. */
static bool reduce(uint32_t *count, fixed *rest, const fixed_argument *x, fixed period) {
    const quad periods = quad_divide(rest, ratio(x->magnitude, powers_of_ten[x->places]), period);
    *count = (uint32_t)periods.low;
    return periods.high == 0 && periods.low < UINT32_MAX;
}

static bool set_signed(estimate *r, int128 sum, bool negate, uint64_t radius) {
    *r = (estimate){small_magnitude(sum), radius, POINT, (sum < 0) != negate};
    return true;
}

/* ---- Sine and cosine ---- */

/* cos(|x| + quarters pi / 2) */
static bool shifted_cosine(estimate *r, const fixed_argument *x, uint32_t quarters, bool negate) {
    uint32_t count;
    fixed angle;
    if (!reduce(&count, &angle, x, HALF_PI))
        return false;
    const uint32_t quadrant = (count + quarters) % 4; /* cos, -sin, -cos, sin */
    const fixed square = times(angle, angle);
    fixed term = quadrant % 2 == 0 ? ONE : angle;
    int128 sum = 0;
    for (uint64_t n = quadrant % 2; term != 0; n += 2) {
        sum += n / 2 % 2 == 0 ? (int128)term : -(int128)term;
        term = times(term, square) / ((n + 1) * (n + 2));
    }
    return set_signed(r, sum, negate != (quadrant == 1 || quadrant == 2), RADIUS + (uint64_t)count);
}

bool fixed_cos(estimate *r, const fixed_argument *x) {
    return shifted_cosine(r, x, 0, false);
}

bool fixed_sin(estimate *r, const fixed_argument *x) {
    return shifted_cosine(r, x, 3, x->negative);
}

/* ---- The exponential ---- */

bool fixed_exp(estimate *r, const fixed_argument *x) {
    uint32_t count;
    fixed rest;
    if (!reduce(&count, &rest, x, LOG_2) || count > MOST_DOUBLINGS)
        return false;
    if (x->negative)
        rest = LOG_2 - rest;
    fixed sum = 0, term = ONE;
    for (uint64_t n = 1; term != 0; n++) {
        sum += term;
        term = times(term, rest) / n;
    }
    *r = (estimate){sum, RADIUS, x->negative ? POINT + count + 1 : POINT - count, false};
    return true;
}

/* ---- The arctangent and the logarithm ---- */

/* atan(a / b) if `alternating`, or else atanh(a / b), for a ratio of at most 3/7. */
static int128 odd_series(uint128 a, uint128 b, bool alternating) {
    fixed power = ratio(a, b).low;
    const fixed square = times(power, power);
    int128 sum = 0;
    for (uint64_t n = 1; power != 0; n += 2) {
        const int128 term = (int128)(power / n);
        sum += alternating && n % 4 == 3 ? -term : term;
        power = times(power, square);
    }
    return sum;
}

/* atan(a / b) for a <= b < 2^127. */
static int128 octant_angle(uint128 a, uint128 b) {
    return (double)a <= 0.41 * (double)b ? odd_series(a, b, true)
                                         : (int128)HALF_PI / 2 - odd_series(b - a, b + a, true);
}

bool fixed_atan(estimate *r, const fixed_argument *x) {
    const uint128 unit = powers_of_ten[x->places];
    return set_signed(r,
                      x->magnitude <= unit ? octant_angle(x->magnitude, unit)
                                           : (int128)HALF_PI - octant_angle(unit, x->magnitude),
                      x->negative, RADIUS);
}

/* With 2^k <= m < 2^(k + 1), log m = k log 2 + 2 atanh((m - 2^k) / (m + 2^k)). */
bool fixed_log(estimate *r, const fixed_argument *x) {
    const uint128 m = x->magnitude;
    const int32_t k = m >> 64 != 0 ? 127 - __builtin_clzll((uint64_t)(m >> 64))
                                   : 63 - __builtin_clzll((uint64_t)m);
    const uint128 below = (uint128)1 << k;
    return set_signed(r,
                      k * (int128)LOG_2 - x->places * (int128)LOG_10 +
                          2 * odd_series(m - below, m + below, false),
                      false, RADIUS);
}

/* ---- Cutting ---- */

bool fixed_try(num *r, fixed_function *f, const num *x, uint32_t places) {
    if (places > LONGEST_SCALE || !num_is_small(x) || num_scale(x) > PAIR_DIGITS)
        return false;
    const fixed_argument argument = {small_magnitude(num_small(x)), num_scale(x),
                                     num_is_negative(x)};
    estimate e;
    if (!f(&e, &argument))
        return false;
    /* A ball that holds zero must be cut to zero on both sides, as its greater end then shows. */
    const uint128 least = e.magnitude > e.radius ? e.magnitude - e.radius : 0;
    const uint128 unit = powers_of_ten[places];
    const quad low = quad_shift_right(quad_product(least, unit), e.point);
    const quad high = quad_shift_right(quad_product(e.magnitude + e.radius, unit), e.point);
    return high.high == 0 && high.low == low.low &&
           small_set_signed(r, low.low, e.negative, places);
}
