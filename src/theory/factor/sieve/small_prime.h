/* Arithmetic modulo an odd prime of the factor base, which is below 2^21. */
#ifndef THEORY_FACTOR_SIEVE_SMALL_PRIME_H
#define THEORY_FACTOR_SIEVE_SMALL_PRIME_H

#include "integer/wide.h"

enum { SMALL_PRIME_LIMIT = 1 << 21 };

typedef struct small_prime {
    uint32_t p;
    uint64_t reciprocal; /* 2^64 / p, rounded up */
} small_prime;

static inline small_prime small_prime_of(uint32_t p) {
    return (small_prime){p, UINT64_MAX / p + 1};
}

/* For a b < 2^43. The low word of a b reciprocal is the fraction of a b / p (Lemire, Kaser and
 * Kurz, 2019). */
static inline uint32_t small_mul(small_prime m, uint32_t a, uint32_t b) {
    return (uint32_t)((uint128)((uint64_t)a * b * m.reciprocal) * m.p >> 64);
}

static inline uint32_t small_pow(small_prime m, uint32_t base, uint32_t exponent) {
    uint32_t result = 1;
    for (; exponent != 0; exponent >>= 1, base = small_mul(m, base, base))
        result = small_mul(m, result, 1 + ((base - 1) & -(exponent & 1)));
    return result;
}

#endif
