/* A number held as a product of powers. */
#ifndef THEORY_FACTOR_POWERS_H
#define THEORY_FACTOR_POWERS_H

#include "integer/big.h"

typedef struct power {
    big base;
    uint64_t exponent;
    size_t level; /* of the elliptic curves that the base is due for (ecm.h) */
} power;

/* {0} is the empty product. */
typedef struct powers {
    power *items;
    size_t count, room;
} powers;

void powers_free(powers *list);

/* Appends a copy of the base, which is not one of the list's own. */
bool powers_append(arith *ar, powers *list, const big *base, uint64_t exponent);

/* Puts the bases in rising order. */
void powers_sort(powers *list);

/* r = the product of them all. */
bool powers_multiply(arith *ar, big *r, const powers *list);

/* r = Euler's totient of n, whose primes are the bases. The list is overwritten. r is not n. */
bool powers_totient(arith *ar, big *r, const big *n, powers *primes);

/* Divides n > 0 by the divisor, which is above 1, as often as it can, and says how often. */
bool powers_remove(arith *ar, big *n, uint64_t *times, const big *divisor);

#endif
