/* Factoring. docs/factoring.md gives the methods. */
#ifndef THEORY_FACTOR_FACTOR_H
#define THEORY_FACTOR_FACTOR_H

#include "theory/factor/powers.h"

/* {0} is empty. */
typedef struct factoring {
    powers primes;  /* all different */
    powers unsplit; /* the rest of the number, whose last item is the one in hand */
} factoring;

typedef struct watch watch;

/* Finds the primes of n >= 1 in rising order, for an empty f. Each has passed modular_is_prime,
 * and they have been multiplied back. After Ctrl-C the two lists together still make n. The watch
 * may be NULL. */
bool factor_integer(arith *ar, factoring *f, const big *n, watch *w);

void factoring_free(factoring *f);

#endif
