/* Real numbers known to within a bound: a binary midpoint and a radius.
 *
 * Each result holds the true result for every choice of values from its operands. Its midpoint has
 * about `precision` bits, or fewer if the radius makes them worthless. Results come first, may be
 * operands too, and keep their buffers, so a steady loop allocates nothing. After a failure a
 * result holds some other ball. */
#ifndef REAL_BALL_H
#define REAL_BALL_H

#include "decimal/num.h"
#include "real/bound.h"

/* A fraction of few digits, in lowest terms. */
typedef struct short_ratio {
    int64_t numerator;
    uint64_t denominator; /* 0 for none */
} short_ratio;

/* The value is within `radius` of mid * 2^exponent. {0} is exactly zero. */
typedef struct ball {
    big mid;
    int64_t exponent;
    bound radius;      /* infinite if nothing is known */
    short_ratio ratio; /* the very value, where a long precision makes that worth knowing */
} ball;

/* A value beyond 2 to this power is an error. One below its reciprocal is a ball around zero. */
#define BALL_MOST_EXPONENT (INT64_C(1) << 58)

void ball_free(ball *a);

static inline void ball_swap(ball *a, ball *b) {
    const ball held = *a;
    *a = *b;
    *b = held;
}

/* ---- Questions ---- */

static inline bool ball_is_exact(const ball *a) {
    return bound_is_zero(a->radius);
}

static inline bool ball_is_unknown(const ball *a) {
    return bound_is_infinite(a->radius);
}

/* The least t with |midpoint| < 2^t; far below any exponent if the midpoint is zero. */
static inline int64_t ball_top(const ball *a) {
    const size_t size = a->mid.size;
    return size == 0 ? -2 * BOUND_MOST_EXPONENT
                     : a->exponent + 64 * (int64_t)size - __builtin_clzll(a->mid.limbs[size - 1]);
}

/* Bounds on the magnitudes in a ball, from above and from below. */
bound ball_greatest(const ball *a);
bound ball_least(const ball *a);

/* 1 or -1 if the whole ball has that sign, and then ball_least is not zero. Otherwise 0. */
int32_t ball_sign(const ball *a);

/* The magnitude of a midpoint other than zero over 2^top, to a part in 2^52. */
static inline double leading_fraction(const ball *a) {
    const size_t top = a->mid.size - 1;
    const dot_limb high = a->mid.limbs[top], low = top > 0 ? a->mid.limbs[top - 1] : 0;
    const int32_t zeros = __builtin_clzll(high);
    return (double)(int64_t)((high << zeros | low >> 1 >> (63 - zeros)) >> 1) * 0x1p-63;
}

/* The midpoint, roughly: an infinity or zero if it is out of range. */
static inline double ball_to_double(const ball *a) {
    const int64_t top = ball_top(a);
    const double size = top > 1000    ? INFINITY
                        : top < -1000 ? 0
                                      : leading_fraction(a) * power_of_two(top);
    return a->mid.negative ? -size : size;
}

/* The floors of the least and the greatest value in a ball that is not unknown. */
bool ball_floors(arith *ar, big *low, big *high, const ball *a);

/* ---- Making balls ---- */

/* An exact operand that borrows its limbs: integer * 2^exponent. */
static inline ball ball_view(const big *integer, int64_t exponent) {
    return (ball){.mid = {integer->limbs, integer->size, 0, integer->negative},
                  .exponent = exponent};
}

/* These two cannot fail, and are true. */
bool ball_set_zero(ball *r);
bool ball_set_unknown(ball *r);

bool ball_set_word(arith *ar, ball *r, int64_t word);
bool ball_set_integer(arith *ar, ball *r, const big *a, uint64_t precision);
bool ball_set_fraction(arith *ar, ball *r, const big *numerator, const big *denominator,
                       uint64_t precision);

/* Exact for an integer that fits the precision, whatever its scale. */
bool ball_set_decimal(arith *ar, ball *r, const num *a, uint64_t precision);

/* A copy, cut to the precision. */
bool ball_round(arith *ar, ball *r, const ball *a, uint64_t precision);

/* ---- Arithmetic ---- */

static inline void ball_negate(ball *a) {
    big_negate(&a->mid);
    a->ratio.numerator = -a->ratio.numerator;
}

static inline void ball_widen(ball *a, bound error) {
    a->radius = bound_add(a->radius, error);
    a->ratio.denominator = 0;
}

/* a *= 2^bits, for |bits| <= BALL_MOST_EXPONENT. */
bool ball_shift(arith *ar, ball *a, int64_t bits);

bool ball_add(arith *ar, ball *r, const ball *a, const ball *b, uint64_t precision);
bool ball_sub(arith *ar, ball *r, const ball *a, const ball *b, uint64_t precision);
bool ball_mul(arith *ar, ball *r, const ball *a, const ball *b, uint64_t precision);

/* Unknown if b holds zero. */
bool ball_div(arith *ar, ball *r, const ball *a, const ball *b, uint64_t precision);

/* a^n, where 0^0 is 1. */
bool ball_power(arith *ar, ball *r, const ball *a, uint64_t n, uint64_t precision);

/* The caller knows that the value is not negative, so any negative part of a is ignored. */
bool ball_sqrt(arith *ar, ball *r, const ball *a, uint64_t precision);

#endif
