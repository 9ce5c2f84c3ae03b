/* Batches of one in portable C: a column is a 128-bit sum. */
#include <stdint.h>

/* A total is below (n + 4) B, and must fit a signed word. */
enum { LANES = 1, PAIR_BLOCK = 4, SQUARE_BLOCK = 4, DIGIT_BITS = 60, COLUMN_BITS = 63 };

typedef uint64_t word;
typedef int64_t digit;
typedef unsigned __int128 column;

static inline column column_add_product(column sum, digit a, const digit *b) {
    return sum + (column)(word)a * (word)*b;
}

#include "batch/integer_digits.h"

static inline digit digit_twice(digit x) {
    return x + x;
}

static inline column column_twice(column sum) {
    return sum;
}

static inline digit column_total(const radix *rx, column sum, column below) {
    const word high = (word)(below >> 64) << (64 - rx->bits) | (word)below >> rx->bits;
    return ((digit)sum & rx->mask) + (digit)high;
}

#include "batch/template.h"

/* Tuned on an AMD Zen 3. */
const dot_batch_kernels dot_scalar_batch = {BATCH_KERNELS, .karatsuba_mul_digits = 54,
                                            .karatsuba_sqr_digits = 80};
