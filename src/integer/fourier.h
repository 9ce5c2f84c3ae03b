/* A short quotient by a divisor that is seen for the first time. */
#ifndef INTEGER_FOURIER_H
#define INTEGER_FOURIER_H

#include "integer/big.h"

typedef enum estimate { ESTIMATE_EXACT, ESTIMATE_WITHIN_ONE, ESTIMATE_USELESS } estimate;

/* Writes about |a / b| to q[0, a->size - b->size], for sizes that is_short_division accepts. The
 * estimate is never low. It is useless only if the quotient has some 58 one bits in a row. */
estimate fourier_estimate(dot_limb *q, const big *a, const big *b);

#endif
