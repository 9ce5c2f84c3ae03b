/* Integers that are short enough for registers: a word, a pair of words, and a quad of them. */
#ifndef INTEGER_WIDE_H
#define INTEGER_WIDE_H

#include <gmp.h>
#include <stdint.h>

typedef __int128 int128;
typedef unsigned __int128 uint128;

#define LARGEST_WORD_PRIME (UINT64_MAX - 58)

/* Modulo 2^64, for an odd m. Each Newton step doubles the five bits that are right at first. */
static inline uint64_t word_inverse(uint64_t m) {
    uint64_t inverse = (3 * m) ^ 2;
    for (uint32_t bits = 5; bits < 64; bits *= 2)
        inverse *= 2 - m * inverse;
    return inverse;
}

typedef struct quad {
    uint128 low, high;
} quad;

static inline quad quad_product(uint128 a, uint128 b) {
    const uint64_t a0 = (uint64_t)a, a1 = (uint64_t)(a >> 64);
    const uint64_t b0 = (uint64_t)b, b1 = (uint64_t)(b >> 64);
    const uint128 bottom = (uint128)a0 * b0;
    const uint128 first = (uint128)a1 * b0 + (uint64_t)(bottom >> 64);
    const uint128 second = (uint128)a0 * b1 + (uint64_t)first;
    return (quad){second << 64 | (uint64_t)bottom,
                  (uint128)a1 * b1 + (uint64_t)(first >> 64) + (uint64_t)(second >> 64)};
}

/* For 0 < bits < 256. */
static inline quad quad_shift_right(quad a, uint32_t bits) {
    return bits >= 128 ? (quad){a.high >> (bits - 128), 0}
                       : (quad){a.high << (128 - bits) | a.low >> bits, a.high >> bits};
}

/* For b != 0. */
static inline quad quad_divide(uint128 *remainder, quad a, uint128 b) {
    const mp_limb_t dividend[4] = {(uint64_t)a.low, (uint64_t)(a.low >> 64), (uint64_t)a.high,
                                   (uint64_t)(a.high >> 64)};
    const mp_limb_t divisor[2] = {(uint64_t)b, (uint64_t)(b >> 64)};
    mp_limb_t q[4] = {0}, r[2] = {0};
    mpn_tdiv_qr(q, r, 0, dividend, dividend[3] != 0 ? 4 : 3, divisor, divisor[1] != 0 ? 2 : 1);
    *remainder = (uint128)r[1] << 64 | r[0];
    return (quad){(uint128)q[1] << 64 | q[0], (uint128)q[3] << 64 | q[2]};
}

/* The square root, cut to an integer. */
static inline uint128 quad_sqrt(quad a) {
    const mp_limb_t limbs[4] = {(uint64_t)a.low, (uint64_t)(a.low >> 64), (uint64_t)a.high,
                                (uint64_t)(a.high >> 64)};
    const mp_size_t size = limbs[3] != 0 ? 4 : limbs[2] != 0 ? 3 : limbs[1] != 0 ? 2 : 1;
    mp_limb_t root[2] = {0};
    if (limbs[size - 1] != 0)
        mpn_sqrtrem(root, NULL, limbs, size);
    return (uint128)root[1] << 64 | root[0];
}

#endif
