/* The powers of ten that an arith keeps. */
#ifndef INTEGER_TEN_POWERS_H
#define INTEGER_TEN_POWERS_H

#include "integer/divisor.h"

/* Powers below 10^SHORT_EXPONENTS are looked up directly, and all of them may be kept. */
enum { SHORT_EXPONENTS = 1024, DROPPED_EXPONENTS = 512 };

typedef struct ten_power {
    uint64_t exponent;
    divisor power;           /* 10^exponent without its exponent / 64 low zero limbs */
    struct ten_power *older; /* in the list of long ones */
} ten_power;

/* Long powers share an allowance of limbs, and the one unused for longest goes first. A program
 * that comes back for a dropped power has its allowance raised, so memory follows what is reused.
 */
typedef struct ten_powers {
    ten_power *short_ones[SHORT_EXPONENTS];
    ten_power *newest;
    size_t extra_allowance;
    uint64_t dropped[DROPPED_EXPONENTS]; /* by a hash; a clash only forgets one */
} ten_powers;

/* 10^n / B^(n / 64) for n > 0, or NULL. It is valid until the next power is asked for. */
divisor *power_of_ten(arith *ar, uint64_t n);

/* Frees the long powers of more than that many limbs, or with 0 every power. */
void ten_powers_shrink(arith *ar, ten_powers *tens, size_t limbs);

#endif
