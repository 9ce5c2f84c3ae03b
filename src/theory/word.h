/* Powers and primes that fit one limb, where a call into a long-number library would dominate. */
#ifndef THEORY_WORD_H
#define THEORY_WORD_H

#include "integer/big.h"

/* base^exponent mod modulus, for modulus >= 1. */
uint64_t word_pow(uint64_t base, uint64_t exponent, uint64_t modulus);

/* Exact. So is Baillie-PSW below 2^64, which makes the two agree. */
bool word_is_prime(uint64_t n);

#endif
