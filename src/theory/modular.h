/* Modular powers and primes. Operands follow the conventions of big.h. Nothing here is
 * constant-time: the method depends on sizes, signs and the other jobs. */
#ifndef THEORY_MODULAR_H
#define THEORY_MODULAR_H

#include "integer/big.h"

/* r = base^exponent mod modulus, from 0 to modulus - 1, for exponent >= 0 and modulus >= 1. */
bool modular_pow(arith *ar, big *r, const big *base, const big *exponent, const big *modulus);

typedef struct modular_job {
    big *result; /* distinct from every operand of every job */
    const big *base, *exponent, *modulus;
} modular_job;

/* Does modular_pow for each job, through the batch kernels where they pay and on all threads. A
 * failure may leave any of the results changed. */
bool modular_pow_each(arith *ar, const modular_job *jobs, size_t count);

/* Sets *exists to whether a has an inverse modulo modulus >= 1. If it has, r becomes that inverse,
 * from 0 to modulus - 1. */
bool modular_inverse(arith *ar, big *r, bool *exists, const big *a, const big *modulus);

/* Whether n is at least 2 and passes the Baillie-PSW test. */
bool modular_is_prime(arith *ar, bool *prime, const big *n);

/* The least prime above n. */
bool modular_next_prime(arith *ar, big *r, const big *n);

/* The greatest prime below n, for n > 2. */
bool modular_previous_prime(arith *ar, big *r, const big *n);

#endif
