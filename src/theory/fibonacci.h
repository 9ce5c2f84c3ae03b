/* Fibonacci numbers, by doubling the index. */
#ifndef THEORY_FIBONACCI_H
#define THEORY_FIBONACCI_H

#include "integer/big.h"

/* r = F(n), where F(0) = 0 and F(1) = 1. The spare numbers are overwritten. */
bool fibonacci(arith *ar, big *r, big spare[2], uint64_t n);

#endif
