/* The numbers of exact mode: fractions, and reals that yield as many digits as are asked of them.
 *
 * A number never changes its value, and counts its references. Arguments are borrowed. A function
 * that gives a number gives a new reference, or NULL with the cause in the fault of the context's
 * arith. A failure leaves every number as it was. Under "Arithmetic", and in exact_sign and
 * exact_compare, such a NULL may be an operand and fails in turn, so that calls can nest.
 *
 * Whether two reals are equal cannot always be decided. Whatever depends on it raises the precision
 * until it is settled, and counts values that still agree at the equality limit as equal. */
#ifndef EXACT_EXACT_H
#define EXACT_EXACT_H

#include "decimal/format.h"

enum {
    EXACT_FRACTION_DIGITS = 120000, /* a longer numerator or denominator makes a fraction a real */
    EXACT_LIMIT_DIGITS = 10000,     /* the least equality limit */
    EXACT_DEFAULT_DIGITS = 20
};

/* Set `ar` in a {0}, which costs nothing until it is used. */
typedef struct exact_context {
    arith *ar;
    bool rested_on_limit; /* set when values count as equal at the limit; the user clears it */
    struct exact_workspace *workspace;
} exact_context;

/* Numbers may be released before or after this. */
void exact_close(exact_context *cx);

/* ---- Storage ---- */

typedef struct exact {
    size_t references;    /* 0 in a view */
    bool is_real;         /* or else the start of an exact_fraction */
    uint32_t slab_offset; /* 0 outside a slab */
} exact;

/* In lowest terms, with a positive denominator. */
typedef struct exact_fraction {
    exact head;
    big numerator, denominator;
    dot_limb primes; /* a multiple of every prime in the denominator, or 0 if none is known */
} exact_fraction;

/* Where an integer is laid out as an operand, with no allocation. */
typedef struct exact_view {
    exact_fraction fraction;
    num_view integer;
} exact_view;

/* For a of scale 0. Valid while a and the view are, and never retained or released. */
const exact *exact_view_of(exact_view *view, const num *a);

const exact *exact_view_of_word(exact_view *view, int64_t word);

/* Returns a, which is no view. */
static inline const exact *exact_retain(const exact *a) {
    ((exact *)a)->references++;
    return a;
}

/* a may be NULL. */
void exact_release(const exact *a);

/* A reference to a, or to a copy if a is a view. */
const exact *exact_keep(exact_context *cx, const exact *a);

/* For any scale. */
const exact *exact_of_num(exact_context *cx, const num *a);

/* The intermediate results of a formula, to be released together. {0} is empty. */
typedef struct exact_steps {
    const exact *held[8];
    size_t count;
} exact_steps;

/* Takes over the reference, which may be NULL, and returns it. */
const exact *exact_step(exact_steps *steps, const exact *a);

/* Releases the steps, and returns `result`, which may be NULL. */
const exact *exact_finish(exact_steps *steps, const exact *result);

/* The memory that a itself takes, without the numbers that it was made from. */
size_t exact_bytes(const exact *a);

/* ---- Parts. These pointers are valid while a is. ---- */

/* NULL unless a is held as a fraction, which may be an integer. */
static inline const exact_fraction *exact_as_fraction(const exact *a) {
    return a->is_real ? NULL : (const exact_fraction *)a;
}

/* NULL unless a is held as an integer. */
static inline const big *exact_as_integer(const exact *a) {
    const exact_fraction *const f = exact_as_fraction(a);
    return f != NULL && f->denominator.size == 1 && f->denominator.limbs[0] == 1 ? &f->numerator
                                                                                 : NULL;
}

/* r = the integer, which may be borrowed, as those above are. */
static inline bool exact_part_to_num(arith *ar, num *r, const big *integer) {
    big borrowed = {integer->limbs, integer->size, 0, integer->negative};
    return num_take_big(ar, r, &borrowed, 0);
}

/* ---- Arithmetic ---- */

typedef const exact *exact_unary(exact_context *cx, const exact *a);
typedef const exact *exact_binary(exact_context *cx, const exact *a, const exact *b);

exact_unary exact_negate, exact_abs;
exact_binary exact_add, exact_sub, exact_mul, exact_div;

/* floor(a / b), and a - b floor(a / b). */
exact_binary exact_quotient, exact_remainder;

/* Any real exponent. A negative a needs a fraction with an odd denominator. 0^0 is 1. */
exact_binary exact_pow;

/* gamma(a + 1). */
exact_unary exact_factorial;

/* ---- Functions. Each refuses an argument outside its domain. ---- */

const exact *exact_pi(exact_context *cx);
const exact *exact_e(exact_context *cx);

/* That many degrees, in radians. */
exact_unary exact_degrees;

exact_unary exact_sqrt, exact_exp, exact_ln;
exact_unary exact_sin, exact_cos, exact_tan, exact_asin, exact_acos, exact_atan;
exact_unary exact_sinh, exact_cosh, exact_tanh, exact_asinh, exact_acosh, exact_atanh;
exact_unary exact_gamma, exact_lgamma, exact_zeta, exact_erf, exact_erfc;

/* The logarithm of a to the base b; the angle of the point (b, a); J_a(b) for an integer a. */
exact_binary exact_log, exact_atan2, exact_bessel;

/* ---- Questions ---- */

/* -1, 0 or 1: the sign of a, and that of a - b. */
bool exact_sign(exact_context *cx, int32_t *sign, const exact *a);
bool exact_compare(exact_context *cx, int32_t *order, const exact *a, const exact *b);

/* Whether a is an integer, however it is held. If so r becomes that integer. */
bool exact_settle_integer(exact_context *cx, num *r, bool *is_integer, const exact *a);

/* ---- Rounding, from the true value. `is_equal` may be NULL, which can save much work. ---- */

/* r = a rounded to that many places, which is its scale. 0 places give floor and its kin. */
bool exact_to_places(exact_context *cx, num *r, bool *is_equal, const exact *a, uint64_t places,
                     num_rounding rounding);

/* r * 10^exponent = a rounded to `digits` >= 1 significant digits, halves away from zero. r has one
 * digit before the point and digits - 1 after it. Zero has the exponent 0. */
bool exact_to_digits(exact_context *cx, num *r, int64_t *exponent, bool *is_equal, const exact *a,
                     uint32_t digits);

/* Replaces the text by a as exact mode prints it, with no line breaks. a may be an integer. */
bool exact_format(exact_context *cx, num_text *out, const exact *a, uint32_t digits, uint32_t base,
                  const num_style *style);

/* Replaces the text by "-3/4", or by the numerator alone for an integer. */
bool exact_format_fraction(arith *ar, num_text *out, const exact_fraction *a);

/* False, with the error "NAME must REQUIREMENT, but it is VALUE". */
bool exact_refuse(exact_context *cx, const char *name, const char *requirement, const exact *a);

#endif
