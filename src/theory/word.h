/* Powers and primes that fit one limb, where a call into a long-number library would dominate. */
#ifndef THEORY_WORD_H
#define THEORY_WORD_H

#include "integer/big.h"

/* Montgomery arithmetic with R = 2^64. */
typedef struct word_ring {
    uint64_t modulus, inverse; /* odd, and its word_inverse */
} word_ring;

/* a b / R, for a b < R modulus. */
static inline uint64_t word_ring_mul(word_ring m, uint64_t a, uint64_t b) {
    const uint128 product = (uint128)a * b;
    const uint64_t high = (uint64_t)(product >> 64);
    const uint64_t excess = (uint64_t)((uint128)((uint64_t)product * m.inverse) * m.modulus >> 64);
    return high < excess ? high - excess + m.modulus : high - excess;
}

/* base^exponent mod modulus, for modulus >= 1. */
uint64_t word_pow(uint64_t base, uint64_t exponent, uint64_t modulus);

/* Exact. So is Baillie-PSW below 2^64, which makes the two agree. */
bool word_is_prime(uint64_t n);

#endif
