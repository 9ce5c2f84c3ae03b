/* Checks pi by methods that share nothing with the way it was found. A mismatch is a fault. */
#ifndef CLI_PI_VERIFY_H
#define CLI_PI_VERIFY_H

#include "integer/big.h"

/* That the last bits of y are those of pi * B^limbs, for limbs >= 2. */
bool verify_last_bits(arith *ar, const big *y, size_t limbs);

/* That `count` places, in base 10 or 16, are those of y / B^limbs after its leading 3. */
bool verify_places(arith *ar, const char *places, size_t count, uint32_t base, const big *y,
                   size_t limbs);

#endif
