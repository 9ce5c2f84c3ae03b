/* The sieve of Eratosthenes, over the odd numbers. */
#ifndef THEORY_ODD_PRIMES_H
#define THEORY_ODD_PRIMES_H

#include "integer/arith.h"

typedef struct odd_primes {
    uint8_t *composite; /* a bit for each odd number */
} odd_primes;

/* Finds those up to the limit. The caller frees them in any case; {0} may be freed too. */
bool odd_primes_find(arith *ar, odd_primes *primes, uint64_t limit);
void odd_primes_free(odd_primes *primes);

/* For an odd n from 3 to the limit. */
static inline bool odd_primes_include(odd_primes primes, uint64_t n) {
    return (primes.composite[n / 16] >> n / 2 % 8 & 1) == 0;
}

#endif
