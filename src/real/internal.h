/* What the files of the real layer share. */
#ifndef REAL_INTERNAL_H
#define REAL_INTERNAL_H

#include "integer/limbs.h"
#include "real/real.h"
#include "real/store.h"
#include "real/thresholds.h"

/* What is kept for later is this much longer than asked, to serve a slightly higher precision. */
enum { SPARE_LIMBS = 3 };

static inline size_t limbs_for(uint64_t bits) {
    return (bits + LIMB_BITS - 1) / LIMB_BITS;
}

static inline uint64_t positive_part(int64_t a) {
    return a > 0 ? (uint64_t)a : 0;
}

static inline uint64_t magnitude_of(int64_t a) {
    return a < 0 ? -(uint64_t)a : (uint64_t)a;
}

static inline uint64_t bit_length(uint64_t a) {
    return a == 0 ? 0 : LIMB_BITS - (uint64_t)__builtin_clzll(a);
}

/* ---- Balls ---- */

/* Exactly 1. */
extern const ball ball_one;

/* The midpoint alone, borrowed. */
static inline ball ball_center(const ball *a) {
    return ball_view(&a->mid, a->exponent);
}

/* |a|, borrowed. It holds the magnitude of each value in a. */
static inline ball ball_magnitude(const ball *a) {
    ball r = *a;
    r.mid = big_magnitude(&a->mid);
    r.ratio.numerator = (int64_t)magnitude_of(a->ratio.numerator);
    return r;
}

static inline bool ball_is_zero(const ball *a) {
    return a->mid.size == 0 && ball_is_exact(a);
}

/* Completes r, whose `mid` is its value times B^limbs, at most `error` off. Always true. */
static inline bool ball_from_fixed(ball *r, size_t limbs, double error) {
    r->exponent = -(int64_t)limbs * LIMB_BITS;
    r->radius = bound_of(error, r->exponent);
    r->ratio.denominator = 0;
    return true;
}

/* Cuts r, whose midpoint and radius are set, to the precision, and checks its range. */
bool ball_finish(arith *ar, ball *r, uint64_t precision);

/* r = 0, give or take `error`. Always true. */
bool ball_set_error(ball *r, bound error);

/* Refuses a precision for which even the leanest method lacks the memory. */
bool real_fits(arith *ar, uint64_t precision);

/* False, with the fault recorded. */
bool refuse_as_too_large(arith *ar);

/* The midpoint of a times 2^bits, cut toward zero. */
static inline bool ball_to_fixed(arith *ar, big *r, const ball *a, int64_t bits) {
    return big_shift(ar, r, &a->mid, a->exponent + bits);
}

/* As real_cut, for at most NEAR_ZERO_PLACES. False, with nothing done, unless doubles settle it. */
bool real_glance(num *r, real_function f, const num *x, const num *y, uint32_t places);

/* ---- The functions, with the contract of real_enclose ---- */

typedef bool unary_function(arith *ar, ball *r, const ball *x, uint64_t precision);
typedef bool binary_function(arith *ar, ball *r, const ball *x, const ball *y, uint64_t precision);

/* elementary.c. Either of the sine and the cosine may be NULL. */
unary_function enclose_exp, enclose_log, enclose_atan;
binary_function enclose_atan2;
bool enclose_sin_cos(arith *ar, ball *sine, ball *cosine, const ball *x, uint64_t precision);

/* Whether |x| is so small that x, give or take |x|^3, has the precision. */
static inline bool is_tiny(const ball *x, uint64_t precision) {
    return bound_is_under(ball_greatest(x), -(int64_t)(precision / 2) - 2);
}

/* For a tiny x and a function that is within |x|^3 of x there. */
bool enclose_near_identity(arith *ar, ball *r, const ball *x, uint64_t precision);

/* derived.c */
unary_function enclose_pi, enclose_log2, enclose_log10, enclose_sin, enclose_cos, enclose_tan,
    enclose_asin, enclose_acos, enclose_sinh, enclose_cosh, enclose_tanh, enclose_asinh,
    enclose_acosh, enclose_atanh, enclose_degrees, enclose_radians;
binary_function enclose_log_base;

/* powers.c */
binary_function enclose_pow, enclose_root;

/* special/ */
unary_function enclose_gamma, enclose_lgamma, enclose_zeta, enclose_erf, enclose_erfc;
binary_function enclose_bessel;

#endif
