/* Columns of 52-bit digits in IFMA, at either width. The includer supplies LANES, `digit`, and
 * add_low_half and add_high_half as the two instructions. */
#ifndef DOT_IFMA_BATCH_COLUMNS_H
#define DOT_IFMA_BATCH_COLUMNS_H

#include "dot.h"

/* A total of 2n halves and a digit must fit a signed lane. */
enum { PAIR_BLOCK = 6, SQUARE_BLOCK = 8, DIGIT_BITS = 52, COLUMN_BITS = 62 };

_Static_assert(DOT_BATCH_MAX_SIZE * 64 / DIGIT_BITS + 3 + 4 <= 1 << (COLUMN_BITS - DIGIT_BITS),
               "the instructions split at bit 52, so digits can never be narrower");

typedef uint64_t word __attribute__((vector_size(8 * LANES), may_alias));

typedef struct column {
    digit low, high;
} column;

static inline column column_add_product(column sum, digit a, const digit *b) {
    return (column){add_low_half(sum.low, a, *b), add_high_half(sum.high, a, *b)};
}

#include "batch/integer_digits.h"

/* A doubled digit would lose its top bit to the instructions. */
static inline digit digit_twice(digit x) {
    return x;
}

static inline column column_twice(column sum) {
    return (column){sum.low + sum.low, sum.high + sum.high};
}

static inline digit column_total(const radix *rx, column sum, column below) {
    (void)rx;
    return sum.low + below.high;
}

#endif
