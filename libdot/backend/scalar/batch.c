/* Batches of one in portable C: a column is a 128-bit sum. */
#include <stdint.h>

/* A total is below (n + 4) B, and must fit a signed word. */
enum { LANES = 1, BLOCK = 4, DIGIT_BITS = 60, COLUMN_BITS = 63 };

typedef uint64_t word;
typedef int64_t digit;
typedef unsigned __int128 column;

#include "batch/integer_digits.h"

static inline column column_add_product(column sum, digit a, digit b) {
    return sum + (column)(word)a * (word)b;
}

static inline column column_add(const radix *rx, column a, column b) {
    (void)rx;
    return a + b;
}

static inline column column_double(const radix *rx, column a) {
    return column_add(rx, a, a);
}

static inline digit column_total(const radix *rx, column sum, column below) {
    return ((digit)sum & rx->mask) + (digit)(below >> rx->bits % 64);
}

#include "batch/template.h"

/* Tuned on an AMD Zen 3. */
const dot_batch_kernels dot_scalar_batch = {BATCH_KERNELS, .karatsuba_mul_digits = 48,
                                            .karatsuba_sqr_digits = 96};
