/* Work on the low bits of integers. */
#ifndef INTEGER_BIT_FIELD_H
#define INTEGER_BIT_FIELD_H

#include "integer/big.h"

/* The bits that x needs in two's complement. */
uint64_t field_signed_bits(const big *x);

/* r = x, plus 256^bytes if it is negative. r is not x. */
bool field_wrap(arith *ar, big *r, const big *x, uint64_t bytes);

/* Whether that many bytes hold x, unsigned or in two's complement. */
static inline bool field_holds(const big *x, uint64_t bytes, bool is_signed) {
    return (is_signed ? field_signed_bits(x) : big_bits(x)) <= 8 * bytes;
}

/* r = the remainder of a over 2^bits, with the sign of a. */
bool field_low_bits(arith *ar, big *r, const big *a, uint64_t bits);

/* r = x modulo 256^bytes, which for a negative x is its two's complement. r is not x. */
bool field_take(arith *ar, big *r, const big *x, uint64_t bytes);

typedef enum bit_logic { BITS_AND, BITS_OR, BITS_XOR } bit_logic;

/* For a, b >= 0. */
bool field_combine(arith *ar, big *r, const big *a, const big *b, bit_logic logic);

/* These three change a field in place: 0 <= *field < 2^width. `spare` is overwritten. */
bool field_invert(arith *ar, big *field, uint64_t width);
bool field_reverse(arith *ar, big *field, big *spare, uint64_t width);
bool field_rotate_left(arith *ar, big *field, big *spare, uint64_t width, uint64_t turn);

#endif
