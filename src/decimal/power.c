/* a^n. bc defines it as the exact power, cut once. That power can be far longer than the result,
 * as in 1.000000001^(10^9), so then it is bracketed in floating point instead. */
#include "decimal/long.h"
#include "decimal/small.h"

#include <math.h>

/* Bracketing pays when the exact power has this many times its bits. */
enum { BRACKET_GAIN = 6, GUARD_BITS = 96 };

/* From this exponent, one division of the base costs little beside the power. */
enum { WHOLE_TEST_COUNT = 64 };

typedef struct power {
    big base; /* the magnitude of the coefficient, borrowed */
    uint32_t base_places;
    big count; /* the magnitude of the exponent, borrowed */
    bool inverse;
    uint32_t places;
} power;

/* mantissa * 2^exponent */
typedef struct floating {
    big mantissa;
    int64_t exponent;
} floating;

static bool one_shifted(arith *ar, big *r, uint64_t digits) {
    return big_set_limb(ar, r, 1) && big_mul_pow10(ar, r, r, digits);
}

/* For a count of one limb, with base_places * count below 2^63. */
static bool exact_power(arith *ar, big *r, const power *p) {
    const uint64_t n = p->count.limbs[0], exact_places = p->base_places * n;
    if (!big_pow(ar, r, &p->base, n))
        return false;
    if (!p->inverse)
        return exact_places == p->places || big_div_pow10(ar, r, r, exact_places - p->places);
    big dividend = {0};
    const bool ok = one_shifted(ar, &dividend, exact_places + p->places) &&
                    big_divide(ar, r, NULL, &dividend, r);
    big_free(&dividend);
    return ok;
}

static bool keep_bits(arith *ar, floating *x, uint64_t bits) {
    const uint64_t held = big_bits(&x->mantissa), surplus = held > bits ? held - bits : 0;
    x->exponent += (int64_t)surplus;
    return big_shift_right(ar, &x->mantissa, &x->mantissa, surplus);
}

static bool multiply(arith *ar, floating *x, const floating *y, uint64_t bits) {
    x->exponent += y->exponent;
    return big_mul(ar, &x->mantissa, &x->mantissa, &y->mantissa) && keep_bits(ar, x, bits);
}

/* The base or its inverse, cut to `bits` bits. */
static bool floating_base(arith *ar, floating *x, const power *p, uint64_t bits) {
    big unit = {0};
    const big *const above = p->inverse ? &unit : &p->base;
    const big *const below = p->inverse ? &p->base : &unit;
    bool ok = one_shifted(ar, &unit, p->base_places);
    const uint64_t shift = bits + big_bits(below);
    x->exponent = -(int64_t)shift;
    ok = ok && big_shift_left(ar, &x->mantissa, above, shift) &&
         big_divide(ar, &x->mantissa, NULL, &x->mantissa, below) && keep_bits(ar, x, bits);
    big_free(&unit);
    return ok;
}

/* Every cut lowers a value by a factor of at least 1 - d, with d = 2^(1 - bits). The base's cut is
 * raised to the power n, and the at most two made on reaching the power k to n/k, which is under 5n
 * factors in all. So the true power is at most (1 + 10 n d) times the computed one. */
static bool bracket(arith *ar, big *r, bool *settled, const power *p, uint64_t bits) {
    floating base = {0}, x = {0};
    big upper = {0};
    const uint64_t count_bits = big_bits(&p->count);
    bool ok = floating_base(ar, &base, p, bits) && big_set_limb(ar, &x.mantissa, 1);
    for (uint64_t i = count_bits; ok && i-- > 0;)
        ok = arith_poll(ar) && multiply(ar, &x, &x, bits) &&
             (!(p->count.limbs[i / 64] >> i % 64 & 1) || multiply(ar, &x, &base, bits));
    ok = ok && big_mul_pow10(ar, r, &x.mantissa, p->places) &&
         big_shift_right(ar, &upper, r, bits - count_bits - 5) &&
         big_add_limb(ar, &upper, &upper, 1) && big_add(ar, &upper, &upper, r) &&
         big_shift(ar, r, r, x.exponent) && big_shift(ar, &upper, &upper, x.exponent);
    *settled = ok && big_compare(r, &upper) == 0;
    big_free(&base.mantissa);
    big_free(&x.mantissa);
    big_free(&upper);
    return ok;
}

/* log2 of the power, infinite if need be. For a base near 1 it comes from the distance to 1, which
 * the base's own logarithm would lose. */
static bool estimate_growth(arith *ar, double *growth, bool *is_unit, const num *a,
                            const power *p) {
    double per_step = num_log2(a), log_of_per_step = log2(fabs(per_step));
    *is_unit = false;
    if (fabs(per_step) < 0x1p-4) {
        const num unit = num_of_word(num_is_negative(a) ? -1 : 1, 0);
        num distance = {0};
        const bool ok = num_sub(ar, &distance, a, &unit);
        *is_unit = num_is_zero(&distance);
        const double log_of_distance = *is_unit ? 0 : num_log2(&distance);
        per_step = num_is_negative(&distance) == num_is_negative(a) ? 1 : -1;
        num_free(&distance);
        if (!ok)
            return false;
        log_of_per_step = log_of_distance < -50
                              ? log_of_distance + log2(M_LOG2E)
                              : log2(fabs(log1p(per_step * exp2(log_of_distance)) * M_LOG2E));
    }
    *growth =
        copysign(exp2(big_log2(&p->count) + log_of_per_step), p->inverse ? -per_step : per_step);
    return true;
}

/* Takes the power as one of integers, if the base, as in 2.0^n or 0.5^-n, allows. Its factors of
 * two then cost only the memory that they fill. For a result above 1 that fits in memory. */
static bool power_if_whole(arith *ar, big *r, bool *is_whole, const power *p) {
    big unit = {0}, whole = {0}, rest = {0};
    bool ok = one_shifted(ar, &unit, p->base_places) &&
              big_divide_once(ar, &whole, &rest, p->inverse ? &unit : &p->base,
                              p->inverse ? &p->base : &unit);
    *is_whole = ok && rest.size == 0;
    if (*is_whole)
        ok = big_pow(ar, r, &whole, p->count.limbs[0]) && big_mul_pow10(ar, r, r, p->places);
    big_release(ar, &unit);
    big_release(ar, &whole);
    big_release(ar, &rest);
    return ok;
}

/* The magnitude of the result's coefficient, for a non-zero base. */
static bool power_coefficient(arith *ar, big *r, const num *a, const power *p) {
    const double count = exp2(big_log2(&p->count));
    const double base_bits = (double)big_bits(&p->base), unit_bits = p->base_places * LOG2_OF_TEN;
    /* A power of ten that is longer than what it divides is never formed. */
    const double exact_bits =
        count * (base_bits + (p->inverse ? unit_bits : fmin(unit_bits, base_bits)));
    if (exact_bits < BRACKET_GAIN * 8 * GUARD_BITS)
        return exact_power(ar, r, p);

    double growth;
    bool is_unit;
    if (!estimate_growth(ar, &growth, &is_unit, a, p))
        return false;
    if (is_unit)
        return one_shifted(ar, r, p->places);
    /* The growth is good to a thousandth. */
    const double result_bits = growth * (growth < 0 ? 0.99 : 1.01) + p->places * LOG2_OF_TEN;
    if (result_bits < -2)
        return big_set_limb(ar, r, 0);

    if (!fault_unless_fits(&ar->fault, result_bits / 1.01 / 8, "the result"))
        return false;
    bool is_whole = false;
    if (growth >= count / 2 && count >= WHOLE_TEST_COUNT && !power_if_whole(ar, r, &is_whole, p))
        return false;
    if (is_whole)
        return true;

    /* A result with no digits beyond its places never settles, and ends with the exact power. */
    double bits = result_bits + (double)big_bits(&p->count) + GUARD_BITS;
    for (bool settled = false; !settled; bits *= 2) {
        const bool exactly = bits * BRACKET_GAIN > exact_bits;
        /* Long products and quotients take about a byte for each bit of their result. */
        if (!fault_unless_fits(&ar->fault, bits, "the result"))
            return false;
        if (exactly)
            return exact_power(ar, r, p);
        if (!bracket(ar, r, &settled, p, (uint64_t)bits))
            return false;
    }
    return true;
}

static uint32_t power_places(const num *a, const big *exponent, uint32_t scale) {
    if (exponent->negative)
        return scale;
    const uint32_t most = greater_scale(scale, num_scale(a));
    const uint128 exact =
        (uint128)num_scale(a) * (exponent->size > 1 ? UINT64_MAX : exponent->limbs[0]);
    return exact < most ? (uint32_t)exact : most;
}

static bool integer_power(arith *ar, num *r, const num *a, const num *exponent, uint32_t scale) {
    if (num_is_zero(exponent)) {
        num_set_word(r, 1, 0);
        return true;
    }
    num_view base_view, exponent_view;
    const big *const n = num_operand(&exponent_view, exponent);
    const uint32_t places = power_places(a, n, scale);
    if (num_is_zero(a)) {
        if (n->negative)
            return fault_raise(&ar->fault, "divide by zero: 0 to a negative power");
        num_set_word(r, 0, places);
        return true;
    }
    if (!n->negative && n->size == 1 && small_pow(r, a, n->limbs[0], places))
        return true;

    const power p = {big_magnitude(num_operand(&base_view, a)), num_scale(a), big_magnitude(n),
                     n->negative, places};
    const bool negative = num_is_negative(a) && (n->limbs[0] & 1);
    if (!num_begin(ar, r))
        return false;
    big coefficient = {0};
    const bool ok = power_coefficient(ar, &coefficient, a, &p);
    if (negative)
        big_negate(&coefficient);
    return num_finish(r, big_deliver(ar, r->heap, &coefficient, ok), places);
}

bool num_pow(arith *ar, num *r, const num *a, const num *exponent, uint32_t scale) {
    /* The commonest power has the places of a product, and needs no estimates. */
    if (exponent->shape == 0 && exponent->low == 2)
        return num_mul(ar, r, a, a, scale);
    if (num_scale(exponent) == 0)
        return integer_power(ar, r, a, exponent, scale);
    num whole = {0};
    const bool ok =
        num_to_places(ar, &whole, exponent, 0, NUM_CUT) && integer_power(ar, r, a, &whole, scale);
    num_free(&whole);
    return ok;
}
