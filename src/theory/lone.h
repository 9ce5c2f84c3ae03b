/* What one modular power costs when it has no company. */
#ifndef THEORY_LONE_H
#define THEORY_LONE_H

#include "integer/big.h"

/* Roughly, in products of two limbs. */
double lone_cost(const big *exponent, const big *modulus);

/* Work above this may keep Ctrl-C waiting. */
#define LONE_SLOW_COST 2e8

#endif
