/* What the tests of long integers share. GMP is their oracle. */
#ifndef TESTS_SUPPORT_SUPPORT_H
#define TESTS_SUPPORT_SUPPORT_H

#include "integer/big.h"
#include "tests/support/skip.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* An arith with one thread, open from start_tests to end_tests. */
extern arith test_arith;
int start_tests(void **state);
int end_tests(void **state);

/* That many rounds, times DOTBC_EFFORT. */
size_t rounds(size_t usual);

uint64_t random_below(uint64_t limit);

/* From 1 to `most`, as likely to be short as long. */
size_t random_size(size_t most);

/* Exactly that many limbs: random bits, long runs, all ones, or near a power of two. */
void random_natural(mpz_ptr r, size_t limbs);
void random_integer(mpz_ptr r, size_t limbs);

big view_of(mpz_srcptr a);

/* That a has this value, in normal form. */
void assert_value(const big *a, mpz_srcptr expected);

#endif
