/* A few places, from doubles. Each double here is a few units off in its last place at most, and
 * the margin allows for more than 50. A value that the margin leaves in doubt is left to the balls.
 */
#include "decimal/small.h"
#include "real/internal.h"

#define MARGIN 0x1p-46
#define NEAR_ZERO 0x1p-8

static inline double to_double(int128 a) {
    return a == (int64_t)a ? (double)(int64_t)a : (double)a;
}

/* For an exponent of at most twice WORD_DIGITS. */
static inline double ten_to_the(uint32_t exponent) {
    return exponent <= WORD_DIGITS ? (double)(int64_t)powers_of_ten[exponent]
                                   : 1e18 * (double)(int64_t)powers_of_ten[exponent - WORD_DIGITS];
}

/* ---- By the C library ---- */

/* Sets *value, and returns the size that its error is a share of: the value's own, plus the
 * argument's times the slope. Infinite for any other function. */
static inline double estimate(double *value, real_function f, double x, const num *y) {
    switch (f) {
    case REAL_EXP:
        *value = exp(x);
        return *value * (1 + fabs(x));
    case REAL_LOG:
        *value = log(x);
        return fabs(*value) + 1;
    case REAL_SIN:
    case REAL_COS:
        *value = f == REAL_SIN ? sin(x) : cos(x);
        return fabs(*value) + fabs(x);
    case REAL_ATAN:
        *value = atan(x);
        return 2 * fabs(*value);
    case REAL_ROOT:
        if (y->shape != 0 || y->low != 3)
            return INFINITY;
        *value = cbrt(x);
        return 2 * fabs(*value);
    default:
        return INFINITY;
    }
}

static bool by_library(num *r, real_function f, double x, const num *y, uint32_t places) {
    const double units = ten_to_the(places);
    double value = 0;
    const double error = estimate(&value, f, x, y) * units * MARGIN;
    if (!(error < 0.5))
        return false;
    const int64_t cut = (int64_t)(value * units - error);
    if (cut != (int64_t)(value * units + error))
        return false;
    num_set_word(r, cut, places);
    return true;
}

/* ---- Near 0 and infinity: the leading terms are integers, so only the tail needs a double ---- */

/* The Taylor series after its terms in 1 and x, for |x| < NEAR_ZERO. The terms that are left out
 * come to under 2^-60 of it. */
static inline double tail_of(real_function f, double x) {
    const double z = x * x;
    switch (f) {
    case REAL_EXP:
        return z * (0.5 + z * (1.0 / 24 + z * (1.0 / 720)) +
                    x * (1.0 / 6 + z * (1.0 / 120 + z * (1.0 / 5040))));
    case REAL_SIN:
        return -x * z * (1.0 / 6 - z * (1.0 / 120 - z * (1.0 / 5040 - z * (1.0 / 362880))));
    case REAL_COS:
        return -z * (0.5 - z * (1.0 / 24 - z * (1.0 / 720 - z * (1.0 / 40320))));
    default:
        return -x * z * (1.0 / 3 - z * (1.0 / 5 - z * (1.0 / 7 - z * (1.0 / 9))));
    }
}

/* The magnitude, in units of the last place, is within `error` of whole + rest. */
static inline bool settle(num *r, uint128 whole, double rest, double error, bool negative,
                          uint32_t places) {
    if (!(error < 0.5))
        return false;
    const double cut = floor(rest - error);
    const int128 magnitude = (int128)whole + (int64_t)cut;
    return rest + error < cut + 1 && small_set_signed(r, (uint128)magnitude, negative, places);
}

static bool near_zero(num *r, real_function f, const num *x, double near, uint32_t places) {
    const bool is_odd = f == REAL_SIN || f == REAL_ATAN;
    if (num_scale(x) > places || !(is_odd || f == REAL_EXP || f == REAL_COS))
        return false;
    const int128 lead = num_small(x) * (int128)powers_of_ten[places - num_scale(x)];
    const uint128 whole = is_odd ? small_magnitude(lead)
                                 : powers_of_ten[places] + (uint128)(f == REAL_EXP ? lead : 0);
    const double tail = tail_of(f, is_odd ? fabs(near) : near) * ten_to_the(places);
    return settle(r, whole, tail, fabs(tail) * MARGIN, is_odd && near < 0, places);
}

/* atan |x| = pi / 2 - atan(1 / |x|) */
static bool atan_of_large(num *r, const num *x, double near, uint32_t places) {
    enum { PI_PLACES = 37 };
    if (places + num_scale(x) > PAIR_DIGITS)
        return false;
    const uint128 half_pi = UINT64_C(15707963267948966192) * powers_of_ten[18] + 313216916397514420;
    const uint128 unit = powers_of_ten[PI_PLACES - places];
    const uint128 above = powers_of_ten[places + num_scale(x)];
    const uint128 below = small_magnitude(num_small(x));
    const uint128 first = half_pi / unit, second = above / below;
    const double pi_error = 1 / ten_to_the(PI_PLACES - places);
    const double fractions = to_double((int128)(half_pi - first * unit)) * pi_error -
                             to_double((int128)(above - second * below)) / to_double((int128)below);
    const double tail = tail_of(REAL_ATAN, 1 / fabs(near)) * ten_to_the(places);
    return settle(r, first - second, fractions - tail, (1 + fabs(tail)) * MARGIN + pi_error,
                  near < 0, places);
}

bool real_glance(num *r, real_function f, const num *x, const num *y, uint32_t places) {
    if (x == NULL || !num_is_small(x) || num_scale(x) > 2 * WORD_DIGITS)
        return false;
    const double near = to_double(num_small(x)) / ten_to_the(num_scale(x));
    if (fabs(near) < NEAR_ZERO && near_zero(r, f, x, near, places))
        return true;
    if (places <= GLANCE_PLACES)
        return by_library(r, f, near, y, places);
    return f == REAL_ATAN && fabs(near) > 1 / NEAR_ZERO && atan_of_large(r, x, near, places);
}
