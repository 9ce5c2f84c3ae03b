/* Powers and roots: by exp and log, or by Newton's iteration where the degree is short. */
#include "real/internal.h"

enum {
    GUARD_BITS = 6,
    /* An exponential's argument has at most about this many bits before its point. */
    EXPONENT_BITS = 60
};

/* For an x that may be zero: x^y is at most 2^(t y), if x < 2^t <= 1 and y > 0. */
static bool power_near_zero(ball *r, const ball *x, bound least_power) {
    const bound size = ball_greatest(x);
    if (bound_is_zero(least_power) || !bound_is_under(size, 0))
        return ball_set_unknown(r);
    if (bound_is_zero(size))
        return ball_set_zero(r);
    const double bits = -(double)size.exponent * exp2(bound_log2(least_power) - 0x1p-20);
    return ball_set_error(r, bound_of(1, -(int64_t)fmin(bits, (double)BALL_MOST_EXPONENT)));
}

/* exp(log(x) * y), or the same with a quotient. */
static bool by_logarithm(arith *ar, ball *r, const ball *x, const ball *y, bool divide,
                         uint64_t precision) {
    const uint64_t whole =
        bit_length(magnitude_of(ball_top(x)) + 1) + (divide ? 0 : positive_part(ball_top(y)));
    const uint64_t bits = precision + GUARD_BITS + least_size(whole, EXPONENT_BITS);
    ball *const t = borrow_balls(ar, 1);
    return return_balls(ar, t,
                        enclose_log(ar, t, x, bits) &&
                            (divide ? ball_div : ball_mul)(ar, t, t, y, bits) &&
                            enclose_exp(ar, r, t, precision + 1));
}

/* d = 1 - y^n / x. A short fraction u / v is cheaper than its digits. */
static bool shortfall(arith *ar, ball *d, const ball *y, const ball *x, uint64_t n, uint64_t bits,
                      uint64_t bits_of_d) {
    const dot_limb limbs[] = {magnitude_of(x->ratio.numerator), x->ratio.denominator};
    const big above = big_view(&limbs[0], 1, false), below = big_view(&limbs[1], 1, false);
    const ball u = below.size > 0 ? ball_view(&above, 0) : *x, v = ball_view(&below, 0);
    return ball_power(ar, d, y, n, bits) && (below.size == 0 || ball_mul(ar, d, d, &v, bits)) &&
           ball_sub(ar, d, &u, d, bits_of_d) && ball_div(ar, d, d, &u, bits_of_d);
}

/* From any y, the root is y (1 - d)^(-1/n) = y (1 + d/n (1 + d (n + 1) / 2n + ...)). No coefficient
 * is above 1, so for |d| <= 1/2 the terms left out come to at most 2 |d|^3. */
static bool improve_root(arith *ar, ball *r, const ball *x, const ball *degree, uint64_t n,
                         uint64_t good_bits, uint64_t bits) {
    ball *const y = borrow_balls(ar, 4), *const d = y + 1, *const t = y + 2, *const u = y + 3;
    const uint64_t second = bits - good_bits + 2 * bit_length(n) + GUARD_BITS;
    const uint64_t third = second - good_bits + 2 * bit_length(n);
    bool ok = ball_round(ar, y, r, good_bits);
    y->radius = (bound){0};
    ok = ok && shortfall(ar, d, y, x, n, bits, second) && ball_mul(ar, t, d, d, third) &&
         ball_div(ar, u, t, degree, third) && ball_add(ar, t, t, u, third) &&
         ball_shift(ar, t, -1) && ball_add(ar, t, t, d, second) &&
         ball_div(ar, t, t, degree, second);
    const bound size = ball_greatest(d);
    ball_widen(t, bound_is_under(size, -1) ? bound_shift(bound_mul(size, bound_mul(size, size)), 1)
                                           : BOUND_INFINITE);
    return return_balls(ar, y, ok && ball_mul(ar, t, t, y, second) && ball_add(ar, r, y, t, bits));
}

/* For x > 0 and n >= 3, which `degree` holds too. */
static bool root_by_newton(arith *ar, ball *r, const ball *x, const ball *degree, uint64_t n,
                           uint64_t bits) {
    if (bits < NEWTON_ROOT_BITS)
        return by_logarithm(ar, r, x, degree, true, bits);
    const uint64_t good_bits = bits / 3 + bit_length(n) + GUARD_BITS;
    return root_by_newton(ar, r, x, degree, n, good_bits) &&
           (ball_is_unknown(r) || improve_root(ar, r, x, degree, n, good_bits, bits + 2));
}

static bool root_by_word(arith *ar, ball *r, const ball *x, uint64_t n, uint64_t bits) {
    const dot_limb limb = n;
    const big integer = big_view(&limb, 1, false);
    const ball degree = ball_view(&integer, 0);
    return n == 1   ? ball_round(ar, r, x, bits)
           : n == 2 ? ball_sqrt(ar, r, x, bits)
                    : root_by_newton(ar, r, x, &degree, n, bits);
}

bool enclose_root(arith *ar, ball *r, const ball *x, const ball *y, uint64_t precision) {
    if (ball_sign(x) == 0)
        return power_near_zero(r, x, bound_div(bound_of(0.999, 0), ball_greatest(y)));
    const ball size = ball_magnitude(x);
    const bool is_word = y->mid.size == 1 && y->exponent == 0 && ball_is_exact(y);
    if (!(is_word ? root_by_word(ar, r, &size, y->mid.limbs[0], precision + 2)
                  : by_logarithm(ar, r, &size, y, true, precision)))
        return false;
    if (x->mid.negative)
        ball_negate(r);
    return true;
}

/* A short power of a short x is exact, and cheaper to take first. */
static bool by_root(arith *ar, ball *r, const ball *x, short_ratio y, uint64_t precision) {
    const uint64_t power = magnitude_of(y.numerator);
    const uint64_t bits = precision + GUARD_BITS + bit_length(power);
    const bool power_first = power > 1 && ball_is_exact(x) && power < bits / 16 / big_bits(&x->mid);
    ball *const t = borrow_balls(ar, 1);
    const bool ok =
        power_first
            ? ball_power(ar, t, x, power, bits) && root_by_word(ar, r, t, y.denominator, bits)
            : root_by_word(ar, t, x, y.denominator, bits) && ball_power(ar, r, t, power, bits);
    return return_balls(ar, t, ok && (y.numerator > 0 || ball_div(ar, r, &ball_one, r, bits)));
}

bool enclose_pow(arith *ar, ball *r, const ball *x, const ball *y, uint64_t precision) {
    enum { MOST_FRACTION_BITS = 48, MOST_WHOLE_BITS = 40 };
    if (ball_is_zero(y))
        return ball_set_word(ar, r, 1);
    if (ball_sign(x) <= 0)
        return power_near_zero(r, x, ball_sign(y) > 0 ? ball_least(y) : (bound){0});
    const short_ratio ratio = y->ratio;
    const bool is_short =
        ratio.denominator > 0 &&
        bit_length(ratio.denominator) + bit_length(magnitude_of(ratio.numerator)) <=
            MOST_FRACTION_BITS &&
        (int64_t)bit_length(magnitude_of(ball_top(x))) + ball_top(y) <= MOST_WHOLE_BITS;
    return is_short ? by_root(ar, r, x, ratio, precision)
                    : by_logarithm(ar, r, x, y, false, precision);
}
