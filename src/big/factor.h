/* A number that takes part in several products, or in products that may wrap around. */
#ifndef BIG_FACTOR_H
#define BIG_FACTOR_H

#include "big/big.h"

/* {0} is closed. Threads may share an open one. */
typedef struct factor {
    big value;        /* borrowed */
    size_t size;      /* of its products, in limbs */
    bool wraps;       /* whether longer products are taken modulo B^size - 1 */
    dot_factor *kept; /* the value's transform, if it is worth keeping */
} factor;

/* With DOT_WHOLE, products are exact, and are expected to have about that many limbs. With
 * DOT_WRAPPED they are right modulo B^size - 1 for some size >= limbs, and exact if they fit. */
bool factor_open(arith *ar, factor *f, const big *value, size_t limbs, dot_fit fit, bool reused);
void factor_close(arith *ar, factor *f);

/* In both, r is no operand, and is lost on failure. */
bool factor_mul(arith *ar, big *r, const factor *f, const big *b);

/* a - f * b exactly, if that is known to be less than B^limbs / 4 in magnitude. */
bool factor_residue(arith *ar, big *r, const big *a, const factor *f, const big *b);

#endif
