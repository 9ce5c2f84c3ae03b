/* Finds the small primes that the p's of one run of terms share with the q's of the next, by
 * counting multiples: nothing is factored. */
#ifndef REAL_SERIES_SIEVE_H
#define REAL_SERIES_SIEVE_H

#include "real/series/series.h"

/* The k for which a prime power, the modulus, divides one linear factor. */
typedef struct progression {
    uint64_t reciprocal; /* 2^64 / modulus, rounded up */
    uint32_t modulus;
    uint32_t lag;   /* k + lag is a multiple of the modulus */
    uint32_t prime; /* an index */
    uint32_t power; /* of the linear factor */
} progression;

typedef struct progressions {
    progression *items; /* by rising modulus */
    size_t count, room;
    uint32_t *in_constant; /* for each prime, how often it divides the constant */
} progressions;

/* {0} is closed. Threads may share an open one. */
typedef struct sieve {
    uint32_t *primes; /* odd */
    size_t prime_count;
    progressions p, q;
} sieve;

/* How often each of the first primes was taken out of a run's P, Q and T alike. */
typedef struct tally {
    uint32_t *times; /* room for all the sieve's primes */
    size_t count;
} tally;

/* For runs of up to `longest` terms, all below SIEVE_TERM_LIMIT. Close it in any case. */
bool sieve_open(arith *ar, sieve *sv, const series *s, uint64_t longest);
void sieve_close(sieve *sv);

#define SIEVE_TERM_LIMIT (UINT64_C(1) << 40)

/* The terms [first, middle) and [middle, end), and what each half has had taken out. */
typedef struct halves {
    uint64_t first, middle, end;
    tally *left, *right; /* used up as scratch */
} halves;

/* A factor of both the left P and the right Q, and the whole run's tally once it is taken out. */
bool sieve_common_factor(arith *ar, big *common, tally *whole, const sieve *sv, const halves *h);

#endif
