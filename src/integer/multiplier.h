/* A number that takes part in several products, or in products that may wrap around. */
#ifndef INTEGER_MULTIPLIER_H
#define INTEGER_MULTIPLIER_H

#include "integer/big.h"

/* {0} is closed. Threads may share an open one. */
typedef struct multiplier {
    big value;        /* borrowed */
    size_t size;      /* of its products, in limbs */
    bool wraps;       /* whether longer products are taken modulo B^size - 1 */
    dot_factor *kept; /* the value's transform, if it is worth keeping */
} multiplier;

/* With DOT_WHOLE, products are exact, and are expected to have about that many limbs. With
 * DOT_WRAPPED they are right modulo B^size - 1 for some size >= limbs, and exact if they fit. */
bool multiplier_open(arith *ar, multiplier *m, const big *value, size_t limbs, dot_fit fit,
                     bool reused);
void multiplier_close(arith *ar, multiplier *m);

/* m * b. Here and below, r is apart from the operands, and is lost on failure. */
bool multiplier_mul(arith *ar, big *r, const multiplier *m, const big *b);

/* a - m * b exactly, if that is known to be less than B^limbs / 4 in magnitude. */
bool multiplier_residue(arith *ar, big *r, const big *a, const multiplier *m, const big *b);

#endif
