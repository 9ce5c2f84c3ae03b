/* Digits held in signed integers. The includer supplies the types `digit`, `word` and `column`,
 * and column_add_product. */
#ifndef DOT_BATCH_INTEGER_DIGITS_H
#define DOT_BATCH_INTEGER_DIGITS_H

#include <stdint.h>

enum { OWES_DIAGONAL = 0, LOOSE_DIGITS = 0 };

typedef struct radix {
    column empty;
    digit mask;
    digit bits; /* in every lane: on Intel cores, a shift by one shared count is twice the work */
} radix;

static inline radix radix_of(uint32_t bits) {
    const int64_t mask = (int64_t)((UINT64_C(1) << bits) - 1);
    return (radix){.mask = (digit){0} + mask, .bits = (digit){0} + bits};
}

static inline digit digit_encode(word x) {
    return (digit)x;
}

static inline word digit_decode(digit x) {
    return (word)x;
}

static inline word word_or_masked(word x, word y, word mask) {
    return x | (y & mask);
}

static inline column column_add_pair(column sum, digit ai, digit bi, const digit *aj,
                                     const digit *bj) {
    return column_add_product(column_add_product(sum, ai, bj), bi, aj);
}

static inline digit digit_carry(const radix *rx, digit x) {
    return x >> rx->bits;
}

static inline digit digit_remainder(const radix *rx, digit x, digit carry) {
    (void)carry;
    return x & rx->mask;
}

#endif
