/* Between balls and other kinds of number. */
#include "decimal/long.h"
#include "decimal/small.h"
#include "real/methods/fixed.h"
#include "real/rational.h"

bool ball_set_integer(arith *ar, ball *r, const big *a, uint64_t precision) {
    if (a->size == 1 && a->limbs[0] <= INT64_MAX)
        return ball_set_word(ar, r, (a->negative ? -1 : 1) * (int64_t)a->limbs[0]);
    const ball whole = ball_view(a, 0);
    return ball_round(ar, r, &whole, precision);
}

bool ball_set_word(arith *ar, ball *r, int64_t word) {
    if (!big_prepare(ar, &r->mid, 1))
        return false;
    r->mid.limbs[0] = magnitude_of(word);
    big_finish(&r->mid, 1, word < 0);
    r->exponent = 0;
    r->radius = (bound){0};
    r->ratio = (short_ratio){word, word != 0 && word != INT64_MIN};
    return big_tighten(ar, &r->mid);
}

bool ball_set_fraction(arith *ar, ball *r, const big *numerator, const big *denominator,
                       uint64_t precision) {
    short_ratio ratio = {0};
    if (precision >= RATIO_BITS && numerator->size == 1 && denominator->size == 1 &&
        numerator->limbs[0] <= INT64_MAX) {
        const dot_limb common = mpn_gcd_1(numerator->limbs, 1, denominator->limbs[0]);
        const int64_t sign = numerator->negative != denominator->negative ? -1 : 1;
        ratio = (short_ratio){sign * (int64_t)(numerator->limbs[0] / common),
                              denominator->limbs[0] / common};
    }
    const ball above = ball_view(numerator, 0), below = ball_view(denominator, 0);
    if (!ball_div(ar, r, &above, &below, precision))
        return false;
    r->ratio = ratio;
    return true;
}

/* ---- Decimals ---- */

static RARE const ball *make_tenth_power(arith *ar, uint32_t scale, uint64_t precision) {
    ball *const hold = borrow_balls(ar, 1);
    if (hold == NULL)
        return NULL;
    store *const s = store_of(ar);
    kept_ball *const kept = &s->tenths[scale % KEPT_TENTHS];
    ball *const power = &kept->value;
    precision += (uint64_t)SPARE_LIMBS * LIMB_BITS;
    kept->precision = 0;
    bool ok = ball_set_word(ar, power, 5) && ball_power(ar, power, power, scale, precision + 4) &&
              ball_div(ar, power, &ball_one, power, precision + 4) &&
              ball_shift(ar, power, -(int64_t)scale);
    const uint64_t bits = big_bits(&power->mid);
    const uint64_t shift = limbs_for(greatest_size(bits, precision)) * LIMB_BITS - bits;
    ok = ok && big_shift_left(ar, &power->mid, &power->mid, shift);
    if (!return_balls(ar, hold, ok))
        return NULL;
    power->exponent -= (int64_t)shift;
    s->tenth_scales[scale % KEPT_TENTHS] = scale;
    kept->precision = precision;
    return power;
}

/* 10^-scale, good to at least that many limbs, of which the top one has its top bit set; or NULL.
 */
static inline const ball *tenth_power(arith *ar, uint32_t scale, size_t limbs) {
    const store *const s = store_of(ar);
    const size_t index = scale % KEPT_TENTHS;
    return s != NULL && s->tenth_scales[index] == scale &&
                   s->tenths[index].precision > limbs * LIMB_BITS
               ? &s->tenths[index].value
               : make_tenth_power(ar, scale, limbs * LIMB_BITS);
}

/* The coefficient of an integer or a short fraction ends in a zero bit for each place that it does
 * not use, which rules out most numbers at once. */
static inline bool may_be_short(const big *coefficient, uint32_t scale, uint64_t precision) {
    const dot_limb lowest = coefficient->limbs[0];
    const uint64_t zeros =
        lowest != 0 ? (uint64_t)__builtin_ctzll(lowest) : mpn_scan1(coefficient->limbs, 0);
    return zeros + (precision >= RATIO_BITS ? RATIONAL_MOST_PLACES : 0) >= scale;
}

/* Sets r and *done if a is an integer or a short fraction. */
static RARE bool set_if_short(arith *ar, ball *r, bool *done, const num *a, uint64_t precision) {
    num numerator = {0};
    num_view view;
    uint64_t denominator = 0;
    bool ok = rational_lowest_terms(ar, &numerator, &denominator, a);
    if (ok && denominator > 0) {
        const dot_limb below = denominator;
        const big *const above = num_coefficient(&view, &numerator);
        const big divisor = big_view(&below, 1, false);
        *done = true;
        ok = denominator == 1 ? ball_set_integer(ar, r, above, precision)
                              : ball_set_fraction(ar, r, above, &divisor, precision);
    }
    num_free(&numerator);
    return ok;
}

/* The same for an integer alone: at a low precision, no method gains from a fraction. */
static RARE bool set_if_integer(arith *ar, ball *r, bool *done, const num *a, uint64_t precision) {
    num whole = {0};
    num_view view;
    const bool ok =
        num_is_integer(ar, done, a) &&
        (!*done || (num_to_places(ar, &whole, a, 0, NUM_CUT) &&
                    ball_set_integer(ar, r, num_coefficient(&view, &whole), precision)));
    num_free(&whole);
    return ok;
}

/* For long work. The power of ten is then the one that decimal arithmetic keeps, and a single
 * conversion does not pay for a whole reciprocal. */
static RARE bool divide_down(arith *ar, ball *r, const big *coefficient, uint32_t scale,
                             uint64_t precision) {
    const int64_t ten_bits = (int64_t)ceil(scale * (M_LN10 / M_LN2));
    const int64_t shift = (int64_t)precision + 6 + ten_bits - (int64_t)big_bits(coefficient);
    r->exponent = -shift;
    r->radius = bound_of(2, -shift);
    r->ratio.denominator = 0;
    return big_shift(ar, &r->mid, coefficient, shift) && big_div_pow10(ar, &r->mid, &r->mid, scale);
}

/* Both factors are cut to their top `size` limbs, which loses under one part in B^(size - 1) of
 * each, and the power of ten is itself better than that. */
static bool scale_down(arith *ar, ball *r, const big *coefficient, uint32_t scale,
                       uint64_t precision) {
    enum { UNROUNDED_LIMBS = 64, DIVIDED_LIMBS = 500 };
    const size_t size = limbs_for(precision + 3) + 1;
    if (size >= DIVIDED_LIMBS && precision / 4 < scale && scale < precision / 2)
        return divide_down(ar, r, coefficient, scale, precision);
    const ball *const unit = tenth_power(ar, scale, size);
    if (unit == NULL)
        return false;
    const size_t own_cut = coefficient->size - least_size(size, coefficient->size);
    const size_t unit_cut = unit->mid.size - size;
    const big own_top = big_above(coefficient, own_cut), unit_top = big_above(&unit->mid, unit_cut);
    if (!big_mul_into(ar, &r->mid, &own_top, &unit_top))
        return false;
    r->exponent = unit->exponent + (int64_t)(own_cut + unit_cut) * LIMB_BITS;
    r->radius = (bound){0.75, ball_top(r) + 2 - (int64_t)(size - 1) * LIMB_BITS};
    r->ratio.denominator = 0;
    return size <= UNROUNDED_LIMBS || ball_round(ar, r, r, precision);
}

/* The same for n <= UNROLLED_LIMBS, in fixed point. Both factors are fractions from 1/2 to 1. The
 * coefficient is off by under 1 unit of the last limb, and the power of ten by under 2. */
IN_LINE bool scale_down_in(size_t n, arith *ar, ball *r, const big *coefficient, uint32_t scale) {
    const ball *const unit = big_prepare(ar, &r->mid, n) ? tenth_power(ar, scale, n) : NULL;
    if (unit == NULL)
        return false;
    const ball whole = ball_view(coefficient, 0);
    const int64_t shift = (int64_t)n * LIMB_BITS - ball_top(&whole);
    const dot_limb *const unit_top = unit->mid.limbs + unit->mid.size - n;
    dot_limb own_top[UNROLLED_LIMBS];
    fixed_from_ball(own_top, n, &whole, shift);
    fixed_mul_inline(&(fixed_work){0}, r->mid.limbs, own_top, unit_top, n);
    r->mid.size = n;
    r->mid.negative = coefficient->negative;
    r->exponent = unit->exponent + (int64_t)unit->mid.size * LIMB_BITS - shift;
    r->radius = bound_of(product_error(n) + 3, r->exponent);
    r->ratio.denominator = 0;
    return true;
}

static RARE bool set_any_decimal(arith *ar, ball *r, const num *a, uint64_t precision) {
    num_view view;
    const big *const coefficient = num_operand(&view, a);
    if (num_scale(a) == 0 || coefficient->size == 0)
        return ball_set_integer(ar, r, coefficient, precision);
    bool done = false;
    const bool ok =
        !may_be_short(coefficient, num_scale(a), precision) ||
        (precision >= RATIO_BITS ? set_if_short : set_if_integer)(ar, r, &done, a, precision);
    if (!ok || done)
        return ok;
    const size_t n = limbs_for(precision + FIXED_GUARD_BITS);
    if (n <= UNROLLED_LIMBS)
        return scale_down_in(n, ar, r, coefficient, num_scale(a));
    ball *const hold = borrow_balls(ar, 1);
    return hold != NULL &&
           return_balls(ar, hold, scale_down(ar, r, coefficient, num_scale(a), precision));
}

/* The usual decimal has two words and a fraction, and two limbs are enough for it. */
bool ball_set_decimal(arith *ar, ball *r, const num *a, uint64_t precision) {
    const uint32_t scale = num_scale(a);
    if (!num_is_small(a) || precision + FIXED_GUARD_BITS > 2 * LIMB_BITS || scale > PAIR_DIGITS)
        return set_any_decimal(ar, r, a, precision);
    const uint128 size = small_magnitude(num_small(a));
    if ((size & (((dot_limb)1 << scale) - 1)) == 0 && size % powers_of_ten[scale] == 0)
        return set_any_decimal(ar, r, a, precision);
    const dot_limb limbs[] = {(dot_limb)size, (dot_limb)(size >> LIMB_BITS)};
    const big coefficient = {(dot_limb *)limbs, 1 + (limbs[1] != 0), 0, num_is_negative(a)};
    return scale_down_in(2, ar, r, &coefficient, scale);
}

/* ---- Integers ---- */

/* a * 2^bits, rounded down. */
static bool shift_to_floor(arith *ar, big *a, int64_t bits) {
    const bool falls = a->negative && bits < 0 && mpn_scan1(a->limbs, 0) < magnitude_of(bits);
    return big_shift(ar, a, a, bits) && (!falls || big_sub_limb(ar, a, a, 1));
}

/* Both ends are counted in a unit that is well below both 1 and the midpoint's last bit. A midpoint
 * far below its radius joins the radius, so that this unit cannot make the ends long. */
bool ball_floors(arith *ar, big *low, big *high, const ball *a) {
    enum { RADIUS_BITS = 30 };
    assert(!ball_is_unknown(a));
    if (a->mid.size > 0 && !ball_is_exact(a) && ball_top(a) < a->radius.exponent - RADIUS_BITS) {
        const ball around_zero = {.radius = ball_greatest(a)};
        return ball_floors(ar, low, high, &around_zero);
    }
    const int64_t unit = (a->mid.size == 0 || a->exponent > 0 ? 0 : a->exponent) - RADIUS_BITS;
    const dot_limb digits = (dot_limb)ceil(a->radius.fraction * power_of_two(RADIUS_BITS));
    const big radius = big_view(&digits, 1, false);
    const int64_t shift = a->radius.exponent - RADIUS_BITS - unit;
    ball *const reach = borrow_balls(ar, 1);
    if (reach == NULL)
        return false;
    const bool ok = big_shift(ar, &reach->mid, &radius, shift) &&
                    big_add_limb(ar, &reach->mid, &reach->mid, digits > 0 && shift < 0) &&
                    ball_to_fixed(ar, low, a, -unit) && big_add(ar, high, low, &reach->mid) &&
                    big_sub(ar, low, low, &reach->mid) && shift_to_floor(ar, low, unit) &&
                    shift_to_floor(ar, high, unit);
    return return_balls(ar, reach, ok);
}
