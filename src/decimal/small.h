/* Arithmetic on coefficients of one and two words. Each `small_` operation returns false, having
 * done nothing, when an operand or the result is too long for it. */
#ifndef DECIMAL_SMALL_H
#define DECIMAL_SMALL_H

#include "decimal/num.h"

enum { WORD_DIGITS = 18, PAIR_DIGITS = 38 };

/* 10^0 to 10^PAIR_DIGITS. */
extern const uint128 powers_of_ten[PAIR_DIGITS + 1];

static inline bool num_is_small(const num *a) {
    return num_form_of(a) < NUM_LONG;
}

static inline uint128 small_magnitude(int128 x) {
    return x < 0 ? -(uint128)x : (uint128)x;
}

/* None for zero. 1233 / 2^12 is just below log10(2), and near enough for 128 bits. */
static inline uint32_t small_digit_count(uint128 magnitude) {
    const uint64_t high = (uint64_t)(magnitude >> 64);
    const int32_t bits =
        high != 0 ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)magnitude | 1);
    const uint32_t fewest = (uint32_t)bits * 1233 >> 12;
    return fewest + (magnitude >= powers_of_ten[fewest]);
}

static inline bool small_fits(uint128 magnitude) {
    return magnitude >> 127 == 0;
}

static inline bool small_set_signed(num *r, uint128 magnitude, bool negative, uint32_t scale) {
    if (!small_fits(magnitude))
        return false;
    num_set_small(r, negative ? -(int128)magnitude : (int128)magnitude, scale);
    return true;
}

static inline uint32_t greater_scale(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* bc's rule: all the places of the exact product, up to the greatest of the three scales. */
static inline uint32_t product_scale(uint32_t a, uint32_t b, uint32_t scale) {
    const uint32_t most = greater_scale(scale, greater_scale(a, b));
    return a + b < most ? a + b : most;
}

/* a / b is (a's coefficient * 10^this) / b's coefficient. */
static inline int64_t quotient_shift(const num *a, const num *b, uint32_t scale) {
    return (int64_t)scale + num_scale(b) - num_scale(a);
}

static inline bool small_copy(num *r, const num *a) {
    if (!num_is_small(a))
        return false;
    r->shape = a->shape;
    r->low = a->low;
    r->high = a->high;
    return true;
}

static inline bool small_negate(num *r, const num *a) {
    if (!num_is_small(a))
        return false;
    num_set_small(r, -num_small(a), num_scale(a));
    return true;
}

bool small_add(num *r, const num *a, const num *b, bool subtract);
bool small_compare(int32_t *order, const num *a, const num *b);
bool small_mul(num *r, const num *a, const num *b, uint32_t scale);

/* For b != 0. */
bool small_div(num *r, const num *a, const num *b, uint32_t scale);
bool small_mod(num *r, const num *a, const num *b, uint32_t scale);

/* For integers: floor(a / b), what that leaves, and a / b if it leaves nothing. False for b = 0. */
bool small_floor_div(num *r, const num *a, const num *b);
bool small_floor_mod(num *r, const num *a, const num *b);
bool small_ratio(num *r, const num *a, const num *b);

/* r = a^exponent, with the given places, at most those of the exact power. */
bool small_pow(num *r, const num *a, uint64_t exponent, uint32_t places);

/* The square root of a >= 0, cut to the given places, at least those of a. */
bool small_sqrt(num *r, const num *a, uint32_t places);

/* a, cut or padded to the given places. */
bool small_to_places(num *r, const num *a, uint32_t places);

#endif
