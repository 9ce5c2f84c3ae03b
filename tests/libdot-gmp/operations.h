/* The long operations of mpz, each reduced to a number that depends on all of its results. */
#ifndef TESTS_LIBDOT_GMP_OPERATIONS_H
#define TESTS_LIBDOT_GMP_OPERATIONS_H

#include <gmp.h>
#include <stddef.h>
#include <stdint.h>

typedef struct operation {
    const char *name;
    void (*run)(mpz_ptr r, mpz_srcptr a, mpz_srcptr b);
    size_t most_limbs; /* beyond which it takes too long for a test */
} operation;

/* Both end with zeros. The lengths lie on both sides of each of our thresholds, and past those at
 * which GMP starts to wrap products in division, gcd and exact division. */
extern const operation operations[];
extern const size_t operation_lengths[];

/* Runs one on operands of about that many limbs, which depend only on the seed. */
uint64_t operation_digest(const operation *op, size_t limbs, unsigned long seed);

#endif
