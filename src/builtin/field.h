/* How many of an integer's low bytes the bit functions and the byte printers work on. */
#ifndef BUILTIN_FIELD_H
#define BUILTIN_FIELD_H

#include "builtin/invocation.h"
#include "integer/bit_field.h"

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

#endif
