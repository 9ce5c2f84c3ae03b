/* True decimal places, by Ziv's strategy: enclose the value, cut both ends, and raise the precision
 * until they agree. No precision settles a value that lies on a cut, so those are found otherwise.
 */
#include "decimal/long.h"
#include "decimal/small.h"
#include "real/methods/fixed.h"
#include "real/rational.h"

enum {
    GUARD_BITS = 18,
    /* As LONGEST_FIRST_TRY, for the functions whose cost rises steeply. */
    LONGEST_SPECIAL_FIRST_TRY = 512,
    SHORT_TRY = 60
};

typedef struct problem {
    real_function f;
    const num *x, *y;
    uint32_t places;
    int64_t place_bits; /* 2^-place_bits is at most a unit of the last place */
    int64_t x_bits;     /* its size_in_bits */
} problem;

/* ---- Planning ---- */

/* More than digits * log2(10), by less than 1.4. */
static inline int64_t bits_of_digits(uint32_t digits) {
    return (int64_t)(digits * UINT64_C(3566893132) >> 30) + 1;
}

static inline uint64_t pair_bits(uint128 a) {
    return a >> LIMB_BITS != 0 ? LIMB_BITS + bit_length((uint64_t)(a >> LIMB_BITS))
                               : bit_length((uint64_t)a);
}

/* About the bits before the point, or minus the zeros after it. */
static inline int64_t size_in_bits(const num *a) {
    const int64_t bits = num_is_small(a) ? (int64_t)pair_bits(small_magnitude(num_small(a)))
                                         : (int64_t)big_bits(a->heap);
    return bits + 1 - bits_of_digits(num_scale(a));
}

/* The bits of an argument, beyond the precision, on which the value depends. */
static inline uint64_t argument_bits(real_function f, int64_t size) {
    enum { MOST_EXPONENT_BITS = 64 };
    switch (f) {
    case REAL_SIN:
    case REAL_COS:
    case REAL_TAN:
    case REAL_ZETA:
    case REAL_GAMMA:
    case REAL_LGAMMA:
    case REAL_BESSEL_J:
        return positive_part(size) + 2;
    case REAL_EXP:
    case REAL_SINH:
    case REAL_COSH:
    case REAL_POW:
        return least_size(positive_part(size), MOST_EXPONENT_BITS) + 2;
    default:
        return 2;
    }
}

/* About the bits before the point of an exponential or a power, or minus the zeros after it. */
static double expected_size(const problem *p) {
    if (p->f == REAL_POW)
        return num_log2(p->x) * exp2(num_log2(p->y)) * (num_is_negative(p->y) ? -1 : 1);
    const double sign = p->f == REAL_EXP && num_is_negative(p->x) ? -1 : 1;
    return sign * exp2(num_log2(p->x)) * M_LOG2E;
}

static inline uint64_t first_precision(const problem *p) {
    const real_function f = p->f;
    const bool is_special = f == REAL_GAMMA || f == REAL_LGAMMA || f == REAL_ZETA ||
                            f == REAL_ERF || f == REAL_ERFC || f == REAL_BESSEL_J;
    const bool grows = f == REAL_EXP || f == REAL_SINH || f == REAL_COSH;
    int64_t wanted = p->place_bits + GUARD_BITS;
    if (p->x != NULL &&
        (grows ? p->x_bits > 2 : f == REAL_POW && !num_is_zero(p->x) && !num_is_zero(p->y)))
        wanted += (int64_t)fmax(fmin(expected_size(p), 0x1p40), -0x1p40);
    if (f == REAL_SIN || f == REAL_ATAN)
        wanted -= (int64_t)positive_part(-p->x_bits);
    return wanted > SHORT_TRY &&
                   wanted <= (is_special ? LONGEST_SPECIAL_FIRST_TRY : LONGEST_FIRST_TRY)
               ? (uint64_t)wanted
               : SHORT_TRY;
}

/* A try may have been better than it was asked to be, so its shortfall alone is too little. */
static uint64_t next_precision(const problem *p, const ball *value, uint64_t precision) {
    if (ball_is_unknown(value) || bound_is_under(value->radius, -p->place_bits - GUARD_BITS / 2))
        return 2 * precision;
    const int64_t wanted = p->place_bits + GUARD_BITS;
    const uint64_t by_shortfall = precision + positive_part(value->radius.exponent + wanted);
    const uint64_t by_size = positive_part(ball_top(value) + wanted);
    return greatest_size(by_shortfall + (precision == SHORT_TRY ? LIMB_BITS : GUARD_BITS), by_size);
}

/* Beyond a few places, a double can only supply what follows x in a series, from x^2 or x^3 on, or
 * the same for 1 / x. That must be small enough to leave no more bits than a double has. */
static inline bool is_worth_a_glance(const problem *p) {
    enum { LEAST_ZEROS = 7, SURE_BITS = 50 };
    if (p->places <= GLANCE_PLACES)
        return true;
    const int64_t zeros = p->f == REAL_ATAN ? (int64_t)magnitude_of(p->x_bits) : -p->x_bits;
    return zeros >= LEAST_ZEROS && p->places <= NEAR_ZERO_PLACES &&
           3 * zeros + SURE_BITS >= p->place_bits;
}

/* ---- Values that hug a cut ---- */

/* The side of 1 on which the magnitude of a power or a root lies, for a y other than 0. */
static bool side_of_power(arith *ar, int32_t *side, const problem *p) {
    const int64_t sign = num_is_negative(p->x) ? -1 : 1;
    const num unit = num_of_word(sign, 0);
    int32_t order = 0;
    const bool ok = num_compare(ar, &order, p->x, &unit);
    *side = order == 0 || (order * sign > 0) != num_is_negative(p->y) ? 1 : -1;
    return ok;
}

/* The magnitude is cut to `low` or to `high`. Sets *settled if it is known which, and then leaves
 * that one in `low`. */
static bool choose_end(arith *ar, bool *settled, big *low, big *high, const problem *p,
                       const ball *value) {
    const bool is_power = p->f == REAL_POW || p->f == REAL_ROOT;
    real_side known = {.halves = 2};
    if (is_power && !side_of_power(ar, &known.side, p))
        return false;
    if (!is_power && p->x != NULL)
        known = real_known_side(p->f, num_is_negative(p->x), p->x_bits, value);
    const num level = num_of_word(5 * (int64_t)known.halves, 1);
    int32_t order = 1;
    big borrowed = big_magnitude(high);
    num cut = {0};
    const bool ok = known.side == 0 || (num_take_big(ar, &cut, &borrowed, p->places) &&
                                        num_compare(ar, &order, &cut, &level));
    num_free(&cut);
    *settled = ok && order == 0;
    if (*settled && known.side > 0)
        big_swap(low, high);
    return ok;
}

/* ---- Cutting ---- */

/* The 64 bits of a that lie below that bit. */
static dot_limb bits_below(const big *a, uint64_t point) {
    const size_t place = point / LIMB_BITS;
    const uint128 pair =
        (uint128)big_limb(a, place) << LIMB_BITS | (place > 0 ? big_limb(a, place - 1) : 0);
    return (dot_limb)(pair >> point % LIMB_BITS);
}

/* Whether no integer is within 2^reach of a number whose fraction starts with this limb. */
static inline bool is_clear_by(int64_t reach, dot_limb fraction) {
    if (reach > -2)
        return false;
    const dot_limb margin = (dot_limb)2 << positive_part(reach + LIMB_BITS - 1);
    return fraction >= margin && fraction < -margin;
}

/* For a ball that is not exact. */
static bool is_clear_of_integers(const ball *a) {
    return a->exponent < 0 &&
           is_clear_by(a->radius.exponent, bits_below(&a->mid, magnitude_of(a->exponent)));
}

/* The usual result has two words, and is clear of a cut. False, with nothing done, for any other.
 * The midpoint is cut to two limbs of fraction, so its error is twice the greater of the radius and
 * their unit, at most. */
static inline bool cut_in_words(num *r, const problem *p, const ball *value) {
    enum { POINT = 2 * LIMB_BITS };
    if (p->places > PAIR_DIGITS || ball_top(value) > LIMB_BITS || ball_is_exact(value))
        return false;
    const uint128 power = powers_of_ten[p->places];
    const dot_limb tens[] = {(dot_limb)power, (dot_limb)(power >> LIMB_BITS)};
    dot_limb mid[3], scaled[4];
    fixed_from_ball(mid, 3, value, POINT);
    column sum = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        if (i < 3)
            column_add(&sum, mid[i], tens);
        if (i > 0)
            column_add(&sum, mid[i - 1], tens + 1);
        scaled[i] = column_close(&sum);
    }
    const int64_t error = (int64_t)positive_part(value->radius.exponent + POINT) - POINT + 1;
    return sum.low == 0 && is_clear_by(error + p->place_bits, scaled[1]) &&
           small_set_signed(r, (uint128)scaled[3] << LIMB_BITS | scaled[2], value->mid.negative,
                            p->places);
}

static inline bool take_integer_part(arith *ar, big *r, const ball *a) {
    const size_t size =
        positive_part((int64_t)a->mid.size * LIMB_BITS + a->exponent) / LIMB_BITS + 1;
    if (!big_prepare(ar, r, size))
        return false;
    fixed_from_ball(r->limbs, size, a, 0);
    big_finish(r, size, false);
    return true;
}

/* 5^places, or NULL. */
static inline const big *five_to_the(arith *ar, uint32_t places) {
    store *const s = store_of(ar);
    if (s->fives.size > 0 && s->five_count == places)
        return &s->fives;
    const dot_limb five = 5;
    const big base = big_view(&five, 1, false);
    big_set_zero(&s->fives);
    s->five_count = places;
    return big_pow(ar, &s->fives, &base, places) ? &s->fives : NULL;
}

/* For a radius of at most a quarter of the last place. *settled tells whether r is the magnitude,
 * cut. `scaled` is room for two balls. */
static bool cut_magnitude(arith *ar, big *r, bool *settled, const problem *p, const ball *value,
                          ball *scaled) {
    *settled = true;
    if (ball_top(value) + p->place_bits < -1)
        return big_set_zero(r);
    const big *const fives = five_to_the(ar, p->places);
    if (fives == NULL ||
        !(fives->size == 1 ? big_mul_limb(ar, &scaled->mid, &value->mid, fives->limbs[0])
                           : big_mul_into(ar, &scaled->mid, &value->mid, fives)))
        return false;
    scaled->mid.negative = false;
    scaled->exponent = value->exponent + p->places;
    scaled->radius = (bound){value->radius.fraction, value->radius.exponent + p->place_bits};
    if (ball_is_exact(value) || is_clear_of_integers(scaled))
        return take_integer_part(ar, r, scaled);
    big *const high = &scaled[1].mid;
    return ball_floors(ar, r, high, scaled) &&
           (big_compare(r, high) == 0 || choose_end(ar, settled, r, high, p, value));
}

/* The same with the sign. `balls` is the value and that room. */
static RARE bool cut_value(arith *ar, num *r, bool *settled, const problem *p, ball *balls) {
    num_set_word(r, 0, 0);
    if (!num_begin(ar, r) || !cut_magnitude(ar, r->heap, settled, p, balls, balls + 1))
        return false;
    r->heap->negative = balls->mid.negative && r->heap->size > 0;
    return !*settled || num_finish(r, true, p->places);
}

/* `balls` is the value and room for the arguments. */
static bool enclose(arith *ar, ball *balls, const problem *p, uint64_t precision) {
    ball *const x = p->x != NULL ? balls + 1 : NULL, *const y = p->y != NULL ? balls + 2 : NULL;
    return arith_poll(ar) && (precision <= LONGEST_FIRST_TRY || real_fits(ar, precision)) &&
           (x == NULL ||
            ball_set_decimal(ar, x, p->x, precision + argument_bits(p->f, p->x_bits))) &&
           (y == NULL ||
            ball_set_decimal(ar, y, p->y, precision + argument_bits(p->f, size_in_bits(p->y)))) &&
           real_enclose(ar, balls, p->f, x, y, precision);
}

/* The search for a rational value can cost more than a short try, so it waits until a try has
 * failed. It goes before a long try only if the arguments are short, and a narrow ball ends it. */
static bool is_time_to_seek(const problem *p, bool is_narrow) {
    return is_narrow || (p->x != NULL && num_is_small(p->x));
}

static bool search(arith *ar, num *r, ball *balls, const problem *p) {
    const ball *const value = balls;
    bool has_sought = false;
    for (uint64_t precision = first_precision(p);;
         precision = next_precision(p, value, precision)) {
        if (!enclose(ar, balls, p, precision))
            return false;
        if (cut_in_words(r, p, value))
            return true;
        const bool is_narrow = bound_is_under(value->radius, -p->place_bits - 2);
        bool settled = false;
        if (is_narrow && !cut_value(ar, r, &settled, p, balls))
            return false;
        if (settled)
            return true;
        if (!has_sought && is_time_to_seek(p, is_narrow)) {
            has_sought = is_narrow;
            const bool ok = rational_value(ar, r, &settled, p->f, p->x, p->y, value, p->places);
            if (!ok || settled)
                return ok;
        }
    }
}

bool real_cut(arith *ar, num *r, real_function f, const num *x, const num *y, uint32_t places) {
    const problem p = {f, x, y, places, bits_of_digits(places), x != NULL ? size_in_bits(x) : 0};
    if (is_worth_a_glance(&p) && real_glance(r, f, x, y, places))
        return true;
    ball *const balls = borrow_balls(ar, 3);
    return balls != NULL && return_balls(ar, balls, search(ar, r, balls, &p));
}
