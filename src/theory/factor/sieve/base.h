/* The factor base: the small odd primes that can divide y^2 - k n, and what depends on n alone. */
#ifndef THEORY_FACTOR_SIEVE_BASE_H
#define THEORY_FACTOR_SIEVE_BASE_H

#include "integer/big.h"

/* Four primes at a time, which every processor of ours can do without being asked. */
enum { PRIME_LANES = 4 };
typedef int32_t prime_vector __attribute__((vector_size(4 * PRIME_LANES), may_alias));

/* From here a prime has too few hits in one block of the sieve to be worth a visit (strike.c). */
enum { WIDE_PRIME = 1 << 12 };

typedef struct sieve_settings {
    uint32_t primes;     /* in the base */
    uint32_t length;     /* of the interval of x that each polynomial is tried on */
    uint32_t unsieved;   /* the first primes, which cost much to sieve with and say little */
    double large_bits;   /* by which a large prime may pass the greatest of the base */
    double slack_bits;   /* allowed for the primes and powers that are not sieved with */
    double a_prime_bits; /* the ideal length of a prime of A (polynomial.h) */
} sieve_settings;

/* {0} is empty. The count is a multiple of 2 PRIME_LANES, and the length is one of 128. */
typedef struct factor_base {
    sieve_settings settings;
    big kn; /* 1 modulo 4 */
    size_t count;
    size_t first_wide, first_rare; /* where the primes reach WIDE_PRIME, and the length */
    uint32_t *primes;
    uint32_t *roots; /* the square roots of k n */
    uint8_t *logs;
    double log_of_two; /* in the unit of `logs`, which keeps every sum within a byte */
    double value_bits; /* of the greatest value that a polynomial takes */
    uint32_t large_limit;
} factor_base;

/* The caller frees it in any case. */
bool factor_base_build(arith *ar, factor_base *base, const big *n, const sieve_settings *settings);
void factor_base_free(factor_base *base);

/* The index of the first prime that is at least `least`, or the count. */
size_t factor_base_find(const factor_base *base, double least);

#endif
