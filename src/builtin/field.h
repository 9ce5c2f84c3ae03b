/* Fields: the low bytes of an integer, as the bit functions and the byte printers see it. */
#ifndef BUILTIN_FIELD_H
#define BUILTIN_FIELD_H

#include "builtin/invocation.h"

/* A row's variant is its field's length in bytes, or one of these. */
enum {
    FIELD_GIVEN = 0,      /* by the last argument */
    FIELD_UNSIGNED = 100, /* the least power of two that holds the first argument */
    FIELD_SIGNED          /* the same in two's complement */
};

/* The rows for 8, 16, 32 and 64 bits; `row` takes the width and the answer of the example. */
#define FIELD_ROWS(row, answer8, answer16, answer32, answer64) \
    row(8, answer8), row(16, answer16), row(32, answer32), row(64, answer64)

/* The bytes in the field, for a first argument whose integer part is x. */
bool field_bytes(invocation *in, uint64_t *bytes, const big *x);

/* The bits that x needs in two's complement. */
uint64_t field_signed_bits(const big *x);

/* r = x, plus 256^bytes if it is negative. r is not x. */
bool field_wrap(arith *ar, big *r, const big *x, uint64_t bytes);

/* Whether that many bytes hold x, unsigned or in two's complement. */
static inline bool field_holds(const big *x, uint64_t bytes, bool is_signed) {
    return (is_signed ? field_signed_bits(x) : big_bits(x)) <= 8 * bytes;
}

static inline size_t field_limbs(uint64_t bits) {
    return (bits + LIMB_BITS - 1) / LIMB_BITS;
}

/* Makes r the low bits of the limbs just written to it. It cannot fail, and is true. */
bool field_finish(big *r, uint64_t bits);

/* r = the low bits of the magnitude of a. */
bool field_low_bits(arith *ar, big *r, const big *a, uint64_t bits);

/* r = x modulo 256^bytes, which for a negative x is its two's complement. r is not x. */
bool field_take(arith *ar, big *r, const big *x, uint64_t bytes);

#endif
