/* The Chudnovskys' series: pi = 426880 sqrt(10005) / S, where S has
 *
 *     a(k) = 545140134 k + 13591409,  p(k) = -(6k - 5)(2k - 1)(6k - 1),  q(k) = k^3 640320^3 / 24
 */
#include "real/series/pi.h"

#include "integer/limbs.h"
#include "real/series/constants.h"
#include "real/series/series.h"

#include <math.h>

/* PELL_X^2 - RADICAND * PELL_Y^2 = 1 */
enum { RADICAND = 10005, PELL_X = 4001, PELL_Y = 40, MULTIPLIER = 426880 };

bool pi_sum(arith *ar, quotient *sum, size_t limbs, bool forks_freely) {
    static const dot_limb one = 1;
    static const dot_limb cube = UINT64_C(640320) * 640320 * 640320 / 24;
    static const dot_limb slope = 545140134;
    static const dot_limb offset = 13591409;
    const series chudnovsky = {
        .p = {big_view(&one, 1, true), 3, {{6, -5, 1}, {2, -1, 1}, {6, -1, 1}}},
        .q = {big_view(&cube, 1, false), 1, {{1, 0, 3}}},
        .a_slope = big_view(&slope, 1, false),
        .a_offset = big_view(&offset, 1, false),
        .forks_freely = forks_freely};
    return series_sum(ar, sum, &chudnovsky, limbs + 1);
}

/* x + y sqrt(RADICAND), a power of the unit PELL_X + PELL_Y sqrt(RADICAND). Then x / y is the root
 * to within one part in x^2, so the root costs a few short products and no division. */
typedef struct unit {
    big x, y;
} unit;

static bool square_unit(arith *ar, unit *u) {
    return big_mul(ar, &u->y, &u->y, &u->x) && big_add(ar, &u->y, &u->y, &u->y) &&
           big_mul(ar, &u->x, &u->x, &u->x) && big_add(ar, &u->x, &u->x, &u->x) &&
           big_sub_limb(ar, &u->x, &u->x, 1);
}

static bool step_unit(arith *ar, unit *u) {
    unit cross = {0};
    const bool ok = big_mul_limb(ar, &cross.x, &u->y, PELL_Y * RADICAND) &&
                    big_mul_limb(ar, &cross.y, &u->x, PELL_Y) &&
                    big_mul_limb(ar, &u->x, &u->x, PELL_X) && big_add(ar, &u->x, &u->x, &cross.x) &&
                    big_mul_limb(ar, &u->y, &u->y, PELL_X) && big_add(ar, &u->y, &u->y, &cross.y);
    big_free(&cross.x);
    big_free(&cross.y);
    return ok;
}

static bool approach_root(arith *ar, unit *u, size_t limbs) {
    const uint64_t exponent = (uint64_t)((double)limbs * LIMB_BITS / 2 / log2(2 * PELL_X - 1)) + 2;
    bool ok = big_set_limb(ar, &u->x, PELL_X) && big_set_limb(ar, &u->y, PELL_Y);
    for (int32_t bit = LIMB_BITS - 2 - __builtin_clzll(exponent); ok && bit >= 0; bit--)
        ok = square_unit(ar, u) && ((exponent >> bit & 1) == 0 || step_unit(ar, u));
    return ok;
}

typedef struct side {
    scaled *result, *from;
    const big *by;
    size_t limbs;
} side;

static bool multiply_side(arith *ar, void *argument) {
    const side *s = argument;
    const scaled top = scaled_top(s->from, s->limbs);
    const scaled by = {*s->by, 0};
    const bool ok = scaled_mul(ar, s->result, &top, &by);
    big_free(&s->from->digits);
    return ok;
}

bool pi_from_sum(arith *ar, big *r, quotient *sum, size_t limbs) {
    unit u = {0};
    quotient pi = {0};
    side above = {&pi.numerator, &sum->denominator, &u.x, limbs + 2};
    side below = {&pi.denominator, &sum->numerator, &u.y, limbs + 2};
    bool ok = approach_root(ar, &u, limbs + 1) && big_mul_limb(ar, &u.x, &u.x, MULTIPLIER) &&
              arith_fork(ar, multiply_side, &above, &below, is_worth_forking(ar, limbs));
    big_free(&u.x);
    big_free(&u.y);
    quotient_free(sum);
    trim_if_huge(ar, limbs);
    ok = ok && quotient_to_fixed(ar, r, &pi, limbs);
    quotient_free(&pi);
    return ok;
}

bool series_pi(arith *ar, big *r, size_t limbs) {
    quotient sum = {0};
    const bool ok = pi_sum(ar, &sum, limbs, false) && pi_from_sum(ar, r, &sum, limbs);
    quotient_free(&sum);
    return ok;
}
