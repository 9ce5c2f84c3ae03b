/* Bit work on integers of any length, in two's complement: a negative number has ones without end
 * above its digits. Operands have scale 0, and the conventions are those of num.h. */
#ifndef DECIMAL_BITS_H
#define DECIMAL_BITS_H

#include "decimal/num.h"

typedef bool bits_binary(arith *ar, num *r, const num *a, const num *b);

bits_binary bits_and, bits_or, bits_xor;

/* a * 2^b and floor(a / 2^b). A negative b is refused. */
bits_binary bits_shift_left, bits_shift_right;

bool bits_not(arith *ar, num *r, const num *a);

#endif
