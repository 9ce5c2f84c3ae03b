/* Finds the relations of one polynomial. */
#ifndef THEORY_FACTOR_SIEVE_SIFT_H
#define THEORY_FACTOR_SIEVE_SIFT_H

#include "theory/factor/sieve/relations.h"

/* y^2 - k n has fewer factors than bits. */
enum { MOST_FACTORS = 2 * 64 * Y_LIMBS };

typedef struct sifted {
    relation relation;
    uint16_t factors[MOST_FACTORS];
} sifted;

typedef struct sifter {
    const polynomial *q;
    uint8_t *sums;                 /* of the logs of the primes that divide Q, at each position */
    uint8_t start;                 /* of every sum, such that a promising one reaches 128 */
    size_t first_wide, first_rare; /* the primes that suit each way of sieving */
    uint64_t *word_inverses;       /* of the primes, modulo 2^64 */
    uint128 low_kn;
    double rough_kn;
    double allowed[128]; /* for each sum from 128: how much the sieved primes may leave room for */
    size_t position;     /* where the search goes on */
} sifter;

/* For a polynomial that is open. The caller closes the sifter in any case; {0} may be closed. */
bool sifter_open(arith *ar, sifter *s, const polynomial *q);
void sifter_close(sifter *s);

/* Sieves the polynomial as it now is. */
void sifter_sieve(sifter *s);

/* Finds its next relation. False if it has no more. */
bool sifter_next(sifter *s, sifted *found);

#endif
