/* Solving congruences. Operands follow the conventions of big.h, but no result may be an operand,
 * and a failure may leave the results changed. */
#ifndef THEORY_RESIDUE_H
#define THEORY_RESIDUE_H

#include "integer/big.h"

/* r = a modulo m, from 0 to m - 1, for m >= 1. Here r may be a. */
bool residue_of(arith *ar, big *r, const big *a, const big *m);

/* For a prime p. Sets *exists, and r to the lesser square root of a modulo p if it has any. */
bool residue_sqrt(arith *ar, big *r, bool *exists, const big *a, const big *p);

/* The integers that are `value` modulo `modulus` >= 1. */
typedef struct congruence {
    big value, modulus;
} congruence;

/* Sets *exists, and r to the integers that are in all of them if there are any, with the least
 * value that is not negative. There is at least one congruence. */
bool residue_intersect(arith *ar, congruence *r, bool *exists, const congruence *all, size_t count);

void congruence_free(congruence *c);

#endif
