/* Pi in binary, in two stages. */
#ifndef REAL_SERIES_PI_H
#define REAL_SERIES_PI_H

#include "real/series/scaled.h"

/* The Chudnovskys' sum. The caller frees it in any case. For `forks_freely`, see series.h. */
bool pi_sum(arith *ar, quotient *sum, size_t limbs, bool forks_freely);

/* pi * B^limbs, less than 2 off, from a sum for that many limbs, which it consumes. */
bool pi_from_sum(arith *ar, big *r, quotient *sum, size_t limbs);

#endif
