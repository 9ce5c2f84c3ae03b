/* Ziv's strategy: enclose the value, cut both ends, and raise the precision until they agree. The
 * first try is always short. It shows how many bits the function loses, and how large the result
 * is, before anything long is computed or refused. */
#include "real/bracket.h"

#include "integer/isolate.h"

#include <math.h>

enum {
    GUARD_BITS = 24,
    LONGEST_FIRST_TRY = 512,
    SLOW_BITS = 100000,
    MPFR_PEAK_BYTES_A_BIT = 12 /* its series keep many numbers of the full length */
};

typedef struct search {
    const real_problem *problem;
    uint32_t places;
    double precision;
    bool isolated;
} search;

static double place_bits(const search *s) {
    return ceil(s->places * LOG2_OF_TEN) + 1;
}

static double bits_in(const num *a) {
    num_view view;
    return a != NULL ? (double)big_bits(num_coefficient(&view, a)) : 0;
}

/* The least and the greatest magnitude in a ball, cut. Its radius is under a unit of the last
 * place, so an end on the far side of zero is cut to zero. */
static bool cut_ends(arith *ar, big *low, big *high, const ball *value, const search *s) {
    const mpfr_prec_t size = (ball_precision(value) + GMP_NUMB_BITS - 1) / GMP_NUMB_BITS;
    const big mantissa = big_view(mpfr_custom_get_significand(value->mid), (size_t)size, false);
    const int64_t exponent = mpfr_get_exp(value->mid) - size * GMP_NUMB_BITS;
    const bool exact = isinf(value->error);
    const double radius_bits = fmax(value->error + place_bits(s) - (double)exponent, 0);
    big radius = {0};
    const bool ok = big_set_limb(ar, &radius, !exact) &&
                    big_shift(ar, &radius, &radius, (int64_t)radius_bits) &&
                    big_mul_pow10(ar, low, &mantissa, s->places) &&
                    big_add(ar, high, low, &radius) && big_sub(ar, low, low, &radius) &&
                    big_shift(ar, low, low, exponent) && big_shift(ar, high, high, exponent);
    big_free(&radius);
    return ok;
}

/* The ends are a unit apart, so the value is near the cut `high`. Sets *settled if the problem
 * knows on which side, and then leaves the answer in `low`. */
static bool judge_cut(arith *ar, bool *settled, big *low, big *high, bool negative,
                      const search *s) {
    const real_problem *const p = s->problem;
    const num one = num_of_word(negative ? -1 : 1, 0);
    big signed_high = big_view(high->limbs, high->size, negative);
    num cut = {0};
    int32_t order = 1;
    bool ok = num_take_big(ar, &cut, &signed_high, s->places) &&
              (p->side_of_one == 0 || num_compare(ar, &order, &cut, &one));
    *settled = ok && order == 0;
    const bool is_below = *settled && p->side_of_one < 0;
    if (ok && !*settled && p->is_exactly != NULL)
        ok = p->is_exactly(ar, settled, p, &cut);
    if (*settled && !is_below)
        big_swap(low, high);
    num_free(&cut);
    return ok;
}

static bool settle(arith *ar, big *r, bool *settled, const ball *value, const search *s) {
    if (ball_exponent(value) + place_bits(s) < -1) {
        *settled = true;
        return big_set_limb(ar, r, 0);
    }
    const bool negative = mpfr_signbit(value->mid);
    big high = {0};
    bool ok = cut_ends(ar, r, &high, value, s);
    *settled = ok && big_compare(r, &high) == 0;
    ok = ok && (*settled || judge_cut(ar, settled, r, &high, negative, s));
    if (negative)
        big_negate(r);
    big_free(&high);
    return ok;
}

/* Either settles the value, or raises the precision for the next try. */
static bool try_once(arith *ar, big *r, bool *settled, search *s) {
    ball value;
    ball_init(&value, (mpfr_prec_t)s->precision);
    s->problem->enclose(&value, s->problem);
    const double shortfall = value.error + place_bits(s) + GUARD_BITS;
    const bool is_narrow = shortfall < GUARD_BITS - 2;
    const bool ok = !is_narrow || settle(ar, r, settled, &value, s);
    const bool is_unknown = isinf(shortfall) && !mpfr_inf_p(value.mid);
    s->precision += is_narrow || is_unknown ? s->precision : shortfall;
    ball_clear(&value);
    return ok;
}

static bool refine(arith *ar, big *r, const void *argument) {
    search s = *(const search *)argument;
    const double argument_bits = bits_in(s.problem->x) + bits_in(s.problem->y);
    for (bool settled = false; !settled;) {
        const double bits = s.precision + argument_bits;
        if (!arith_poll(ar) ||
            !fault_unless_fits(&ar->fault, bits * MPFR_PEAK_BYTES_A_BIT, "the result"))
            return false;
        if (!s.isolated && (bits > SLOW_BITS || s.problem->always_slow)) {
            s.isolated = true;
            return big_isolate(ar, r, refine, &s, true);
        }
        if (!try_once(ar, r, &settled, &s))
            return false;
    }
    return true;
}

bool bracket(arith *ar, num *r, const real_problem *p, uint32_t places) {
    mpfr_set_emin(mpfr_get_emin_min());
    mpfr_set_emax(mpfr_get_emax_max());
    search s = {.problem = p, .places = places};
    s.precision = place_bits(&s) + GUARD_BITS;
    if (s.precision > LONGEST_FIRST_TRY)
        s.precision = GMP_NUMB_BITS - 1;
    big cut = {0};
    const bool ok = refine(ar, &cut, &s) && num_take_big(ar, r, &cut, places);
    big_free(&cut);
    return ok;
}
