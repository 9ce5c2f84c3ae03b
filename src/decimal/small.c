#include "decimal/small.h"

#include "base/likely.h"

#include <assert.h>

#define E19 UINT64_C(10000000000000000000)
#define TEN_FROM(x)                                                                   \
    (x), (x)*10, (x)*100, (x)*1000, (x)*10000, (x)*100000, (x)*1000000, (x)*10000000, \
        (x)*100000000, (x)*1000000000
#define NINE_FROM(x) \
    (x), (x)*10, (x)*100, (x)*1000, (x)*10000, (x)*100000, (x)*1000000, (x)*10000000, (x)*100000000

const uint128 powers_of_ten[PAIR_DIGITS + 1] = {
    TEN_FROM((uint128)1), TEN_FROM((uint128)10000000000), TEN_FROM((uint128)E19 * 10),
    NINE_FROM((uint128)E19 * 100000000000)};

/* ---- Cutting digits off: 10^n is 2^n 5^n, and 5^27 still fits a word ---- */

enum { MOST_FIVES = 27 };

/* 5^n shifted to the top of a word, and floor((2^128 - 1) / that) - 2^64. */
typedef struct fives {
    uint64_t divisor, reciprocal;
    uint32_t shift;
} fives;

#define TOPPED(x) ((uint64_t)(x) << __builtin_clzll(x))
#define FIVES(x) \
    { TOPPED(x), (uint64_t)(~(uint128)0 / TOPPED(x)), (uint32_t)__builtin_clzll(x) }
#define SEVEN_FIVES(x)                                                                      \
    FIVES(x), FIVES((x)*5), FIVES((x)*25), FIVES((x)*125), FIVES((x)*625), FIVES((x)*3125), \
        FIVES((x)*15625)
#define FIVE_TO_7 UINT64_C(78125)

static const fives powers_of_five[MOST_FIVES + 1] = {
    SEVEN_FIVES(UINT64_C(1)), SEVEN_FIVES(FIVE_TO_7), SEVEN_FIVES(FIVE_TO_7 *FIVE_TO_7),
    SEVEN_FIVES(FIVE_TO_7 *FIVE_TO_7 *FIVE_TO_7)};

/* Divides rest 2^64 + low, for rest < divisor (Moller and Granlund, "Improved division by
 * invariant integers", 2011). */
static inline uint64_t divide_step(uint64_t *rest, uint64_t low, const fives *by) {
    const uint128 estimate = (uint128)by->reciprocal * *rest + ((uint128)*rest << 64 | low);
    uint64_t quotient = (uint64_t)(estimate >> 64) + 1;
    uint64_t remainder = low - quotient * by->divisor;
    const uint64_t too_high = -(uint64_t)(remainder > (uint64_t)estimate);
    quotient += too_high;
    remainder += too_high & by->divisor;
    if (UNLIKELY(remainder >= by->divisor)) {
        quotient++;
        remainder -= by->divisor;
    }
    *rest = remainder;
    return quotient;
}

/* x / 10^digits, if that fits a pair. */
IN_LINE bool cut_digits(uint128 *r, quad x, uint32_t digits) {
    if (digits > MOST_FIVES || x.high >> 64 != 0)
        return false;
    /* x / 10^n = (x 2^shift / 2^n) / (5^n 2^shift), and the first division may be cut too. */
    const fives *const by = &powers_of_five[digits];
    const uint64_t x0 = (uint64_t)x.low, x1 = (uint64_t)(x.low >> 64), x2 = (uint64_t)x.high;
    if ((x1 | x2) == 0) {
        const uint128 shifted = (uint128)(x0 >> digits) * ((uint64_t)1 << by->shift);
        uint64_t rest = (uint64_t)(shifted >> 64);
        *r = divide_step(&rest, (uint64_t)shifted, by);
        return true;
    }
    uint64_t top, middle, bottom;
    if (by->shift >= digits) {
        const uint32_t up = (by->shift - digits) & 63;
        if (x2 >> 1 >> (63 - up) != 0)
            return false;
        top = x2 << up | x1 >> 1 >> (63 - up);
        middle = x1 << up | x0 >> 1 >> (63 - up);
        bottom = x0 << up;
    } else {
        const uint32_t down = (digits - by->shift) & 63;
        top = x2 >> down;
        middle = (uint64_t)(((uint128)x2 << 64 | x1) >> down);
        bottom = (uint64_t)(x.low >> down);
    }
    if (top >= by->divisor)
        return false;
    const uint64_t high = divide_step(&top, middle, by);
    *r = (uint128)high << 64 | divide_step(&top, bottom, by);
    return true;
}

/* x * 10^digits, if that is below 2^127. */
static inline bool pad_digits(uint128 *x, uint64_t digits) {
    return digits <= PAIR_DIGITS && !__builtin_mul_overflow(*x, powers_of_ten[digits], x) &&
           small_fits(*x);
}

static inline bool padded(int128 *r, const num *a, uint32_t places) {
    *r = num_small(a);
    if (places == num_scale(a))
        return true;
    uint128 magnitude = small_magnitude(*r);
    if (!pad_digits(&magnitude, places - num_scale(a)))
        return false;
    *r = *r < 0 ? -(int128)magnitude : (int128)magnitude;
    return true;
}

static inline bool aligned(int128 *x, int128 *y, uint32_t *places, const num *a, const num *b) {
    *places = greater_scale(num_scale(a), num_scale(b));
    return num_is_small(a) && num_is_small(b) && padded(x, a, *places) && padded(y, b, *places);
}

bool small_add(num *r, const num *a, const num *b, bool subtract) {
    int128 x, y, sum;
    uint32_t places;
    if (!aligned(&x, &y, &places, a, b) || __builtin_add_overflow(x, subtract ? -y : y, &sum) ||
        (uint128)sum == (uint128)1 << 127)
        return false;
    num_set_small(r, sum, places);
    return true;
}

bool small_compare(int32_t *order, const num *a, const num *b) {
    int128 x, y;
    uint32_t places;
    if (!aligned(&x, &y, &places, a, b))
        return false;
    *order = (x > y) - (x < y);
    return true;
}

/* Written once, and compiled a second time for words, whose high halves then drop out. */
IN_LINE bool multiply_to_scale(num *r, const num *a, const num *b, uint32_t scale, uint128 x,
                               uint128 y, bool negative) {
    const uint32_t places = product_scale(num_scale(a), num_scale(b), scale);
    const uint32_t surplus = num_scale(a) + num_scale(b) - places;
    const quad product = quad_product(x, y);
    uint128 magnitude = product.low;
    return (surplus == 0 ? product.high == 0 : cut_digits(&magnitude, product, surplus)) &&
           small_set_signed(r, magnitude, negative, places);
}

static inline uint64_t word_magnitude(int64_t x) {
    return x < 0 ? -(uint64_t)x : (uint64_t)x;
}

static inline bool are_words(const num *a, const num *b) {
    return (a->shape | b->shape) <= NUM_MAX_SCALE;
}

bool small_mul(num *r, const num *a, const num *b, uint32_t scale) {
    if (are_words(a, b))
        return multiply_to_scale(r, a, b, scale, word_magnitude(a->low), word_magnitude(b->low),
                                 (a->low ^ b->low) < 0);
    if (!num_is_small(a) || !num_is_small(b))
        return false;
    const int128 x = num_small(a), y = num_small(b);
    return multiply_to_scale(r, a, b, scale, small_magnitude(x), small_magnitude(y), (x ^ y) < 0);
}

static inline void divide_pairs(uint128 *quotient, uint128 *remainder, uint128 x, uint128 y) {
    assert(y != 0);
    *quotient = (x | y) >> 64 == 0 ? (uint64_t)x / (uint64_t)y : x / y;
    *remainder = x - *quotient * y;
}

/* For x >= 2^128; false if the quotient is too. */
static bool divide_to_pair(uint128 *quotient, uint128 *remainder, quad x, uint128 y) {
    if (x.high >= y)
        return false;
    *quotient = quad_divide(remainder, x, y).low;
    return true;
}

/* The magnitudes of the coefficients of a / b and a % b. */
static inline bool divide(uint128 *quotient, uint128 *remainder, const num *a, const num *b,
                          int64_t shift) {
    if (!num_is_small(a) || !num_is_small(b) || shift > PAIR_DIGITS)
        return false;
    quad x = {small_magnitude(num_small(a)), 0};
    uint128 y = small_magnitude(num_small(b));
    if (shift > 0)
        x = quad_product(x.low, powers_of_ten[shift]);
    else if (shift < 0 && !pad_digits(&y, (uint64_t)-shift))
        return false;
    if (x.high != 0)
        return divide_to_pair(quotient, remainder, x, y);
    divide_pairs(quotient, remainder, x.low, y);
    return true;
}

bool small_div(num *r, const num *a, const num *b, uint32_t scale) {
    const int64_t shift = quotient_shift(a, b, scale);
    int64_t dividend;
    if (are_words(a, b) && b->low > 0 && (uint64_t)shift <= WORD_DIGITS &&
        !__builtin_mul_overflow(a->low, (int64_t)powers_of_ten[shift], &dividend)) {
        num_set_word(r, dividend / b->low, scale);
        return true;
    }
    uint128 quotient, remainder;
    return divide(&quotient, &remainder, a, b, shift) &&
           small_set_signed(r, quotient, num_is_negative(a) != num_is_negative(b), scale);
}

bool small_mod(num *r, const num *a, const num *b, uint32_t scale) {
    uint128 quotient, remainder;
    const uint32_t places = greater_scale(scale + num_scale(b), num_scale(a));
    return places <= NUM_MAX_SCALE &&
           divide(&quotient, &remainder, a, b, quotient_shift(a, b, scale)) &&
           small_set_signed(r, remainder, num_is_negative(a), places);
}

static inline bool divide_down(int128 *quotient, int128 *remainder, const num *a, const num *b) {
    if (!num_is_small(a) || !num_is_small(b))
        return false;
    const int128 x = num_small(a), y = num_small(b);
    if (y == 0)
        return false;
    const int128 cut = are_words(a, b) && b->low > 0 ? a->low / b->low : x / y, rest = x - cut * y;
    const bool is_above = rest != 0 && (rest < 0) != (y < 0);
    *quotient = cut - is_above;
    *remainder = is_above ? rest + y : rest;
    return true;
}

static inline bool set_integer(num *r, int128 integer) {
    num_set_small(r, integer, 0);
    return true;
}

bool small_floor_div(num *r, const num *a, const num *b) {
    int128 quotient, remainder;
    return divide_down(&quotient, &remainder, a, b) && set_integer(r, quotient);
}

bool small_floor_mod(num *r, const num *a, const num *b) {
    int128 quotient, remainder;
    return divide_down(&quotient, &remainder, a, b) && set_integer(r, remainder);
}

bool small_ratio(num *r, const num *a, const num *b) {
    int128 quotient, remainder;
    return divide_down(&quotient, &remainder, a, b) && remainder == 0 && set_integer(r, quotient);
}

bool small_pow(num *r, const num *a, uint64_t exponent, uint32_t places) {
    if (!num_is_small(a) || exponent == 0 || exponent >= 128 || num_scale(a) > PAIR_DIGITS)
        return false;
    /* The last product is a quad, so that squares and cubes at scale 20 often stay here. */
    const uint128 base = small_magnitude(num_small(a));
    uint128 power = 1, square = base;
    for (uint64_t rest = exponent - 1; rest != 0; rest >>= 1) {
        if ((rest & 1) && __builtin_mul_overflow(power, square, &power))
            return false;
        if (rest > 1 && __builtin_mul_overflow(square, square, &square))
            return false;
    }
    const quad exact = quad_product(power, base);
    const uint32_t surplus = num_scale(a) * (uint32_t)exponent - places;
    power = exact.low;
    return (surplus == 0 ? exact.high == 0 : cut_digits(&power, exact, surplus)) &&
           small_set_signed(r, power, num_is_negative(a) && (exponent & 1), places);
}

bool small_sqrt(num *r, const num *a, uint32_t places) {
    if (!num_is_small(a))
        return false;
    /* The coefficient gains its zeros in two steps, of which the last may give a quad. */
    const uint64_t zeros = 2 * (uint64_t)places - num_scale(a);
    const uint64_t last = zeros < PAIR_DIGITS ? zeros : PAIR_DIGITS;
    uint128 x = (uint128)num_small(a);
    return pad_digits(&x, zeros - last) &&
           small_set_signed(r, quad_sqrt(quad_product(x, powers_of_ten[last])), false, places);
}

bool small_to_places(num *r, const num *a, uint32_t places) {
    if (!num_is_small(a))
        return false;
    uint128 magnitude = small_magnitude(num_small(a));
    const uint32_t held = num_scale(a);
    return (places >= held ? pad_digits(&magnitude, places - held)
                           : cut_digits(&magnitude, (quad){magnitude, 0}, held - places)) &&
           small_set_signed(r, magnitude, num_is_negative(a), places);
}
