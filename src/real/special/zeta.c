/* Riemann's zeta. For s > 0 it comes from the alternating series
 *
 *     eta(s) = 1 - 2^-s + 3^-s - ... = (1 - 2^(1 - s)) zeta(s),
 *
 * and for s < 0 from the functional equation. Ball arithmetic carries the errors of rounding. */
#include "real/special/special.h"

enum { GUARD_BITS = 12 };

/* log2(3 + sqrt(8)), rounded down. */
#define BITS_A_TERM 2.543

/* Terms times bits for about an hour, on an AMD Zen 3. A short power costs far less than a long. */
static bool is_quick_enough(arith *ar, const ball *s, double terms, uint64_t bits) {
    enum { SHORT_POWER_BITS = 6 };
    const bool is_short = is_multiple_of_power(s, 0) && ball_top(s) <= SHORT_POWER_BITS;
    return terms * (double)bits <= (is_short ? 5e12 : 5e10) || refuse_as_too_slow(ar, bits);
}

/* r += weight / k^s for an odd k, and r -= it for an even one. */
static bool add_term(arith *ar, ball *r, const big *weight, uint64_t k, const ball *s,
                     uint64_t bits) {
    const ball above = ball_view(weight, 0);
    ball *const base = borrow_balls(ar, 2), *const term = base + 1;
    const bool ok = arith_poll(ar) && ball_set_word(ar, base, (int64_t)k) &&
                    enclose_pow(ar, term, base, s, bits) &&
                    ball_div(ar, term, &above, term, bits) &&
                    (k % 2 == 1 ? ball_add : ball_sub)(ar, r, r, term, bits);
    return return_balls(ar, base, ok);
}

/* The weights of Cohen, Rodriguez Villegas and Zagier. With b(k) the coefficients of the Chebyshev
 * polynomial T_n(1 + 2x), term k has the weight b(k) + ... + b(n), over the sum of them all. The
 * error is at most 2 / (3 + sqrt(8))^n. */
static bool eta_by_weights(arith *ar, ball *r, const ball *s, uint64_t n, uint64_t bits) {
    ball *const room = borrow_balls(ar, 2);
    big *const b = &room[0].mid, *const weight = &room[1].mid;
    bool ok = ball_set_zero(r) && big_shift_left(ar, b, &ball_one.mid, 2 * n - 1) &&
              big_copy(ar, weight, b);
    for (uint64_t k = n; ok && k > 0; k--) {
        const dot_limb limb = 2 * (n + k - 1) * (n - k + 1);
        const big divisor = big_view(&limb, 1, false);
        ok = add_term(ar, r, weight, k, s, bits) && big_mul_limb(ar, b, b, k * (2 * k - 1)) &&
             big_divide(ar, b, NULL, b, &divisor) && big_add(ar, weight, weight, b);
    }
    const ball total = ball_view(weight, 0);
    ok = ok && ball_div(ar, r, r, &total, bits);
    ball_widen(r, bound_of(2, -(int64_t)((double)n * BITS_A_TERM)));
    return return_balls(ar, room, ok);
}

/* For an n with n^-s at most 2^-bits, which bounds the terms that are left out. */
static bool eta_directly(arith *ar, ball *r, const ball *s, uint64_t n, uint64_t bits) {
    bool ok = ball_set_zero(r);
    for (uint64_t k = 1; ok && k < n; k++)
        ok = add_term(ar, r, &ball_one.mid, k, s, bits);
    ball_widen(r, bound_of(1, -(int64_t)bits));
    return ok;
}

static bool enclose_eta(arith *ar, ball *r, const ball *s, uint64_t precision) {
    const uint64_t bits = precision + bit_length(precision);
    const double weighted = ceil((double)bits / BITS_A_TERM);
    const double direct = ceil(exp2((double)bits / ball_to_double(s)) * (1 + 0x1p-30));
    return is_quick_enough(ar, s, fmin(weighted, direct), bits) &&
           (direct < weighted ? eta_directly(ar, r, s, (uint64_t)direct, bits)
                              : eta_by_weights(ar, r, s, (uint64_t)weighted, bits));
}

/* The factor cancels near s = 1, so it gets a bit more for each zero of 1 - s. */
static bool zeta_of_positive(arith *ar, ball *r, const ball *s, uint64_t precision) {
    ball *const t = borrow_balls(ar, 3), *const two = t + 1, *const factor = t + 2;
    const uint64_t bits = precision + GUARD_BITS;
    const bool ok = enclose_eta(ar, r, s, bits) && ball_sub(ar, t, &ball_one, s, bits) &&
                    ball_set_word(ar, two, 2) &&
                    enclose_pow(ar, factor, two, t, bits + positive_part(-ball_top(t))) &&
                    ball_sub(ar, factor, &ball_one, factor, bits) &&
                    ball_div(ar, r, r, factor, bits);
    return return_balls(ar, t, ok);
}

/* With t = 1 - s, zeta(s) = 2 sin(pi s / 2) gamma(t) zeta(t) / (2 pi)^t. */
static bool zeta_of_negative(arith *ar, ball *r, const ball *s, uint64_t precision) {
    if (ball_top(s) > (int64_t)bit_length(BALL_MOST_EXPONENT))
        return refuse_as_too_large(ar);
    const uint64_t bits = precision + GUARD_BITS + 2 * magnitude_of(ball_top(s));
    ball *const t = borrow_balls(ar, 3), *const pi = t + 1, *const factor = t + 2;
    bool ok = ball_sub(ar, t, &ball_one, s, bits);
    /* The powers of a short fraction are roots, which are quicker. */
    const short_ratio exact = s->ratio;
    if (exact.denominator != 0 &&
        !__builtin_sub_overflow(exact.denominator, exact.numerator, &t->ratio.numerator))
        t->ratio.denominator = exact.denominator;
    ok = ok && enclose_zeta(ar, r, t, bits) && enclose_gamma(ar, factor, t, bits) &&
         ball_mul(ar, r, r, factor, bits) && enclose_pi(ar, pi, NULL, bits) &&
         ball_shift(ar, pi, 1) && enclose_pow(ar, factor, pi, t, bits) &&
         ball_div(ar, r, r, factor, bits) && ball_mul(ar, t, pi, s, bits) &&
         ball_shift(ar, t, -2) && enclose_sin(ar, factor, t, bits) &&
         ball_mul(ar, r, r, factor, bits) && ball_shift(ar, r, 1);
    return return_balls(ar, t, ok);
}

/* For an s that is exact or a short fraction. Near 0 the value is within 2 |s| of -1/2. */
static bool zeta_at(arith *ar, ball *r, const ball *s, uint64_t precision) {
    if (s->mid.negative && is_multiple_of_power(s, 1))
        return ball_set_zero(r);
    if (ball_top(s) >= -(int64_t)precision)
        return (s->mid.negative ? zeta_of_negative : zeta_of_positive)(ar, r, s, precision);
    const bool ok = ball_set_word(ar, r, -1) && ball_shift(ar, r, -1);
    ball_widen(r, bound_shift(ball_greatest(s), 1));
    return ok;
}

/* From s = -2 up, zeta(s) - 1 / (s - 1) has a slope under 1. Below -1, with t = 1 - s, the
 * functional equation gives a slope under 2 zeta(2) gamma(t) (4 + log t) / (2 pi)^t, whose gamma is
 * at most sqrt(2 pi / t) (t / e)^t e^(1/12). */
static bound zeta_slope(const ball *s, const ball *beyond_pole) {
    const double t = 1 - ball_to_double(s);
    if (t < 2.5) {
        const bound distance = ball_least(beyond_pole);
        return bound_add(bound_of(1, 0),
                         bound_div(bound_div(bound_of(1.01, 0), distance), distance));
    }
    const double most = t + 1, bits = most * log2(most / (2 * M_PI * M_E));
    const double slack = 8 + log2(4 + log(most)) + most * 0x1p-40;
    return bits < 0x1p59 ? bound_of(1, (int64_t)(fmax(bits, 0) + slack)) : BOUND_INFINITE;
}

/* For s >= 2, zeta(s) - 1 is under 2^(2 - s). */
bool enclose_zeta(arith *ar, ball *r, const ball *x, uint64_t precision) {
    const double least = x->mid.negative ? 0 : exp2(fmin(bound_log2(ball_least(x)), 50)) * 0.999;
    if (least > (double)precision + 4) {
        const bool ok = ball_set_word(ar, r, 1);
        ball_widen(r, bound_of(1, 3 - (int64_t)least));
        return ok;
    }
    if (!bound_is_under(x->radius, -2))
        return ball_set_unknown(r);
    if (!ball_sub(ar, r, x, &ball_one, LIMB_BITS))
        return false;
    const bound drift = bound_mul(x->radius, zeta_slope(x, r));
    if (ball_sign(r) == 0)
        return ball_set_unknown(r);
    const ball point = x->ratio.denominator != 0 ? *x : ball_center(x);
    if (!zeta_at(ar, r, &point, precision))
        return false;
    ball_widen(r, drift);
    return true;
}
