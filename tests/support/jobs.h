/* One call of each long operation, for tests that vary the conditions and expect the same. */
#ifndef TESTS_SUPPORT_JOBS_H
#define TESTS_SUPPORT_JOBS_H

#include "integer/big.h"

/* Leaves its answer in r, or fails and leaves r as it was. a is about twice as long as b. */
typedef bool job(arith *ar, big *r, const big *a, const big *b);

/* Ends with NULL. */
extern job *const jobs[];

#endif
