/* Finds the relations of one polynomial. A position is promising if the sieve's sum is high there,
 * and likely if it still looks good with the unsieved primes and the true size of the value. Only a
 * likely one is factored. */
#ifndef THEORY_FACTOR_SIEVE_SIFT_H
#define THEORY_FACTOR_SIEVE_SIFT_H

#include "theory/factor/sieve/relations.h"
#include "theory/factor/sieve/screen.h"

typedef struct sifted {
    relation relation;
    _Alignas(short_vector) uint16_t factors[MOST_FACTORS];
} sifted;

typedef struct sifter {
    const polynomial *q;
    uint8_t *sums; /* of the logs of the primes that divide Q, at each position */
    uint8_t start; /* of every sum, such that a promising one reaches 128 */
    screen screen;
    uint128 low_kn;
    double rough_kn;
    double spare_bits; /* that the primes which were found may leave of a likely value */
    /* The block in hand ends here, and this many of its likely positions are still to be tried. */
    uint32_t block_end;
    size_t likely_count;
    uint32_t likely[MOST_LISTED];
} sifter;

/* For a polynomial that is open. The caller closes the sifter in any case. */
bool sifter_open(arith *ar, sifter *s, const polynomial *q);
void sifter_close(sifter *s);

/* Sieves the polynomial as it now is. */
void sifter_sieve(sifter *s);

/* Finds its next relation. False if it has no more. */
bool sifter_next(sifter *s, sifted *found);

#endif
