/* Modular powers and primes. Operands follow the conventions of big.h. Nothing here is
 * constant-time: lengths, signs and company all choose the method. */
#ifndef THEORY_MODULAR_H
#define THEORY_MODULAR_H

#include "integer/big.h"

/* r = base^exponent mod modulus, from 0 to modulus - 1, for exponent >= 0 and modulus >= 1. */
bool modular_pow(arith *ar, big *r, const big *base, const big *exponent, const big *modulus);

typedef struct modular_job {
    big *result; /* distinct from every operand of every job */
    const big *base, *exponent, *modulus;
} modular_job;

/* The same for many at once, through the batch kernels and on all threads. A failure may leave any
 * of the results changed. */
bool modular_pow_each(arith *ar, const modular_job *jobs, size_t count);

/* For modulus >= 1. Sets *exists, and r, from 0 to modulus - 1, if there is an inverse. */
bool modular_inverse(arith *ar, big *r, bool *exists, const big *a, const big *modulus);

/* A prime is a number that passes Baillie-PSW; none is below 2. */
bool modular_is_prime(arith *ar, bool *prime, const big *n);

/* The least prime above n. */
bool modular_next_prime(arith *ar, big *r, const big *n);

#endif
