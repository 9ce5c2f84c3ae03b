#include "real/rational.h"

#include "integer/root.h"
#include "real/internal.h"
#include "theory/word.h"

/* r = a with that many places; *same tells whether nothing was lost. */
static bool shorten(arith *ar, num *r, bool *same, const num *a, uint64_t places) {
    int32_t order = 1;
    const bool ok = num_to_places(ar, r, a, places, NUM_CUT) && num_compare(ar, &order, r, a);
    *same = order == 0;
    return ok;
}

/* Cancels the factors `prime` that a coefficient shares with 10^places, and multiplies the
 * denominator by those that are left. */
static bool cancel(arith *ar, big *coefficient, uint64_t *denominator, dot_limb prime,
                   uint32_t places) {
    const big divisor = big_view(&prime, 1, false);
    for (; places > 0 && mpn_mod_1(coefficient->limbs, (mp_size_t)coefficient->size, prime) == 0;
         places--) {
        if (!big_divide(ar, coefficient, NULL, coefficient, &divisor))
            return false;
    }
    for (; places > 0; places--) {
        if (__builtin_mul_overflow(*denominator, prime, denominator))
            *denominator = 0;
    }
    return true;
}

bool rational_lowest_terms(arith *ar, num *numerator, uint64_t *denominator, const num *a) {
    const uint32_t places =
        num_scale(a) < RATIONAL_MOST_PLACES ? num_scale(a) : RATIONAL_MOST_PLACES;
    num cut = {0};
    num_view view;
    big coefficient = {0};
    bool same;
    bool ok = shorten(ar, &cut, &same, a, places);
    *denominator = same;
    if (ok && same)
        ok = big_copy(ar, &coefficient, num_coefficient(&view, &cut)) &&
             cancel(ar, &coefficient, denominator, 2, places) &&
             cancel(ar, &coefficient, denominator, 5, places) &&
             (*denominator == 0 || num_take_big(ar, numerator, &coefficient, 0));
    big_free(&coefficient);
    num_free(&cut);
    return ok;
}

/* A quick test that most numbers fail, and every perfect power passes. Take a prime p = k degree
 * + 1. If a = b^degree, then a^k = b^(p - 1), which by Fermat's theorem is 0 or 1 modulo p. Only
 * about one number in `degree` passes for each prime by chance. */
static bool may_be_power(const big *a, uint64_t degree) {
    enum { PRIMES = 12, SHORT_LIMBS = 2 };
    mpz_t view;
    if (degree >= big_bits(a))
        return big_bits(a) == 1;
    if (degree == 2)
        return mpz_perfect_square_p(big_as_mpz(view, a)) != 0;
    if (a->size <= SHORT_LIMBS)
        return true;
    uint32_t passed = 0;
    for (uint64_t k = 1; passed < PRIMES; k++) {
        const dot_limb p = k * degree + 1;
        if (!word_is_prime(p))
            continue;
        if (word_pow(mpn_mod_1(a->limbs, (mp_size_t)a->size, p), k, p) > 1)
            return false;
        passed++;
    }
    return true;
}

bool rational_integer_root(arith *ar, big *r, bool *exact, const big *a, uint64_t degree) {
    *exact = may_be_power(a, degree);
    return !*exact || (big_bits(a) == 1 ? big_copy(ar, r, a) : big_root(ar, r, exact, a, degree));
}

/* For an a whose places are a multiple of the degree: the root of its coefficient, if exact. */
static bool coefficient_root(arith *ar, num *r, bool *exact, const num *a, uint64_t degree) {
    num_view view;
    big root = {0};
    const bool ok = rational_integer_root(ar, &root, exact, num_coefficient(&view, a), degree) &&
                    (!*exact || num_take_big(ar, r, &root, (uint32_t)(num_scale(a) / degree)));
    big_free(&root);
    return ok;
}

/* For a > 0. Sets *exact, and r if it is, when a is a rational number to the power `degree`. A
 * degree of 0 stands for one that does not fit. If a root's last digit is at place k, that of its
 * power is at place k * degree. */
static bool rational_root(arith *ar, num *r, bool *exact, const num *a, uint64_t degree) {
    *exact = false;
    if (degree == 0)
        return true;
    num cut = {0};
    const bool ok = shorten(ar, &cut, exact, a, num_scale(a) - num_scale(a) % degree) &&
                    (!*exact || coefficient_root(ar, r, exact, &cut, degree));
    num_free(&cut);
    return ok;
}

/* ---- Powers and roots ---- */

/* x^(power / degree), in lowest terms, for an x other than 0. */
static bool power_value(arith *ar, num *r, bool *found, const num *x, const num *power,
                        uint64_t degree, uint32_t places) {
    const bool negative = num_is_negative(x);
    num root = {0};
    const bool ok = (!negative || num_negate(ar, &root, x)) &&
                    rational_root(ar, &root, found, negative ? &root : x, degree) &&
                    (!*found || ((!negative || num_negate(ar, &root, &root)) &&
                                 num_pow(ar, r, &root, power, places) &&
                                 num_to_places(ar, r, r, places, NUM_CUT)));
    num_free(&root);
    return ok;
}

static bool pow_value(arith *ar, num *r, bool *found, const num *x, const num *y, uint32_t places) {
    num power = {0};
    uint64_t degree;
    const bool ok = rational_lowest_terms(ar, &power, &degree, y) &&
                    power_value(ar, r, found, x, &power, degree, places);
    num_free(&power);
    return ok;
}

static bool root_value(arith *ar, num *r, bool *found, const num *x, const num *n,
                       uint32_t places) {
    const num one = num_of_word(1, 0);
    int64_t degree;
    return num_to_int64(ar, &degree, n) &&
           power_value(ar, r, found, x, &one, degree < INT64_MAX ? (uint64_t)degree : 0, places);
}

/* ---- Logarithms ---- */

/* The logarithm is m / n in lowest terms just when some rational t has x = t^m and base = t^n. */
static bool log_is_exactly(arith *ar, bool *exact, const num *x, const num *base,
                           const num *candidate) {
    num m = {0}, of_x = {0}, of_base = {0};
    uint64_t n;
    bool ok = rational_lowest_terms(ar, &m, &n, candidate);
    const bool inverse = num_is_negative(&m);
    ok = ok && rational_root(ar, &of_base, exact, base, n) &&
         (!*exact || rational_root(ar, &of_x, exact, x, m.shape != 0 ? 0 : magnitude_of(m.low)));
    if (ok && *exact) {
        const num one = num_of_word(1, 0);
        int32_t order = 1;
        ok = (!inverse || num_mul(ar, &of_x, &of_x, &of_base, NUM_MAX_SCALE)) &&
             num_compare(ar, &order, &of_x, inverse ? &one : &of_base);
        *exact = order == 0;
    }
    num_free(&m);
    num_free(&of_x);
    num_free(&of_base);
    return ok;
}

/* The decimal of that many places that is nearest to a ball's midpoint. */
static bool nearest_decimal(arith *ar, num *r, const ball *a, uint32_t places) {
    big digits = {0};
    const big magnitude = big_magnitude(&a->mid);
    bool ok = big_mul_pow10(ar, &digits, &magnitude, places) &&
              big_shift(ar, &digits, &digits, a->exponent + 1) &&
              big_add_limb(ar, &digits, &digits, 1) && big_shift_right(ar, &digits, &digits, 1);
    if (a->mid.negative)
        big_negate(&digits);
    ok = ok && num_take_big(ar, r, &digits, places);
    big_free(&digits);
    return ok;
}

/* As each of m and n is at most the length of a number in bits, a decimal m / n has at most
 * MOST_PLACES. With a radius under a quarter of its last place, it is the nearest one. */
static bool log_value(arith *ar, num *r, bool *found, const num *x, const num *base,
                      const ball *value, uint32_t places) {
    enum { MOST_PLACES = 40 };
    const double shown = (double)(-value->radius.exponent - 2) * (M_LN2 / M_LN10);
    if (shown < 0)
        return true;
    num candidate = {0};
    const bool ok = nearest_decimal(ar, &candidate, value, (uint32_t)fmin(shown, MOST_PLACES)) &&
                    log_is_exactly(ar, found, x, base, &candidate) &&
                    (!*found || num_to_places(ar, r, &candidate, places, NUM_CUT));
    num_free(&candidate);
    return ok;
}

bool rational_value(arith *ar, num *r, bool *found, real_function f, const num *x, const num *y,
                    const ball *value, uint32_t places) {
    const num base = num_of_word(f == REAL_LOG2 ? 2 : 10, 0);
    *found = false;
    switch (f) {
    case REAL_POW:
        return pow_value(ar, r, found, x, y, places);
    case REAL_ROOT:
        return root_value(ar, r, found, x, y, places);
    case REAL_LOG2:
    case REAL_LOG10:
    case REAL_LOG_BASE:
        return log_value(ar, r, found, x, f == REAL_LOG_BASE ? y : &base, value, places);
    default:
        return true;
    }
}
