/* What one modular power costs when it has no company. */
#ifndef MODULAR_LONE_H
#define MODULAR_LONE_H

#include "big/big.h"

/* Roughly, in products of two limbs. */
double lone_cost(const big *exponent, const big *modulus);

/* Work above this may keep Ctrl-C waiting. */
#define LONE_SLOW_COST 2e8

#endif
