/* Columns of 52-bit digits in IFMA, at either width. The includer supplies LANES, `digit`, and
 * add_low_half and add_high_half as the two instructions. */
#ifndef DOT_IFMA_BATCH_COLUMNS_H
#define DOT_IFMA_BATCH_COLUMNS_H

#include "dot.h"

/* A total of 2n halves and a digit must fit a signed lane. */
enum { BLOCK = 8, DIGIT_BITS = 52, COLUMN_BITS = 62 };

_Static_assert(DOT_BATCH_MAX_SIZE * 64 / DIGIT_BITS + 2 + 4 <= 1 << (COLUMN_BITS - DIGIT_BITS),
               "the instructions split at bit 52, so digits can never be narrower");

typedef uint64_t word __attribute__((vector_size(8 * LANES), may_alias));

typedef struct column {
    digit low, high;
} column;

#include "batch/integer_digits.h"

static inline column column_add_product(column sum, digit a, digit b) {
    return (column){add_low_half(sum.low, a, b), add_high_half(sum.high, a, b)};
}

static inline column column_add(const radix *rx, column a, column b) {
    (void)rx;
    return (column){a.low + b.low, a.high + b.high};
}

static inline column column_double(const radix *rx, column a) {
    return column_add(rx, a, a);
}

static inline digit column_total(const radix *rx, column sum, column below) {
    (void)rx;
    return sum.low + below.high;
}

#endif
