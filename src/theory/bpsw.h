/* The two halves of the Baillie-PSW test, for an odd n >= 3. */
#ifndef THEORY_BPSW_H
#define THEORY_BPSW_H

#include "integer/big.h"

/* The strong test to base 2 comes in two steps, so that the power between them can join a batch.
 * This first one finds the exponent, which is the odd part of n - 1. */
bool bpsw_exponent(arith *ar, big *exponent, const big *n);

/* Ends that test, given 2^exponent mod n in `power`, which it overwrites. */
bool bpsw_judge_power(arith *ar, bool *passed, big *power, const big *n);

/* The strong Lucas test with Selfridge's parameters. */
bool bpsw_lucas(arith *ar, bool *passed, const big *n);

#endif
