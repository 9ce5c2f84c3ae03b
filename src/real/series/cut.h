/* From a binary approximation to true decimal places. */
#ifndef REAL_SERIES_CUT_H
#define REAL_SERIES_CUT_H

#include "integer/big.h"

/* Gives an irrational number times B^limbs, at most 4 off. */
typedef bool approximation(arith *ar, big *r, const void *argument, size_t limbs);

/* That number times 10^places, cut toward zero. About `whole_bits` of the number
 * stand before the point. */
bool cut_to_places(arith *ar, big *r, approximation *approximate, const void *argument,
                   uint64_t places, double whole_bits);

#endif
