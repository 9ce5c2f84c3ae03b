/* Arithmetic modulo each of a row of small primes, two at a time, so that no product waits for the
 * last. Residues are doubles of either sign, and products of two stay far below 2^53. */
#ifndef THEORY_FACTOR_SIEVE_ROW_H
#define THEORY_FACTOR_SIEVE_ROW_H

#include "integer/limbs.h"
#include "theory/factor/sieve/base.h"

enum { ROW_PAIRS = 16, ROW_PRIMES = 2 * ROW_PAIRS };

typedef double pair __attribute__((vector_size(16)));
typedef uint64_t pair_bits __attribute__((vector_size(16)));
typedef int32_t short_pair __attribute__((vector_size(8), aligned(4), may_alias));

typedef struct row {
    size_t pairs;
    int32_t bits; /* of the greatest prime */
    pair primes[ROW_PAIRS], reciprocals[ROW_PAIRS];
} row;

static inline pair row_load(const uint32_t *from, size_t k) {
    return __builtin_convertvector(((const short_pair *)from)[k], pair);
}

/* For rising odd primes. */
static inline void row_open(row *m, const uint32_t *primes, size_t pairs) {
    m->pairs = pairs;
    m->bits = 32 - __builtin_clz(primes[2 * pairs - 1]);
    for (size_t k = 0; k < pairs; k++) {
        m->primes[k] = row_load(primes, k);
        m->reciprocals[k] = 1 / m->primes[k];
    }
}

/* x less the nearest multiple of the prime. Adding 1.5 * 2^52 rounds a double to an integer. */
static inline pair row_reduce(const row *m, size_t k, pair x) {
    return x - (x * m->reciprocals[k] + 0x1.8p52 - 0x1.8p52) * m->primes[k];
}

/* From 0 to the prime less 1. Gives what it stored. */
static inline pair row_store(uint32_t *to, const row *m, size_t k, pair x) {
    x = row_reduce(m, k, x);
    x += (pair)((pair_bits)m->primes[k] & (pair_bits)(x < 0));
    ((short_pair *)to)[k] = __builtin_convertvector(x, short_pair);
    return x;
}

/* A long number is cut into digits so short that a few of their products by residues add up
 * exactly. */
enum { ROW_DIGIT_BITS = 28 };

static inline size_t row_digit_count(uint64_t bits) {
    return (bits + ROW_DIGIT_BITS - 1) / ROW_DIGIT_BITS;
}

/* That many digits of x / 2^shift, from the lowest. */
static inline void row_cut(double *digits, size_t count, const big *x, size_t shift) {
    for (size_t d = 0, bit = shift; d < count; d++, bit += ROW_DIGIT_BITS) {
        const uint128 both = (uint128)big_limb(x, bit / 64 + 1) << 64 | big_limb(x, bit / 64);
        digits[d] = (uint32_t)(both >> bit % 64) % (1 << ROW_DIGIT_BITS);
    }
}

static inline void row_residues(const row *m, pair *r, const double *digits, size_t count) {
    for (size_t k = 0; k < m->pairs; k++)
        r[k] = row_reduce(m, k, (pair){1, 1} * digits[count - 1]);
    for (size_t d = count - 1; d-- > 0;)
        for (size_t k = 0; k < m->pairs; k++)
            r[k] = row_reduce(m, k, r[k] * (1 << ROW_DIGIT_BITS) + digits[d]);
}

/* r = a^e, for each e below its prime. Under 2^17 even a product of three residues is exact. */
static inline void row_pow(const row *m, pair *r, const pair *a, const uint32_t *exponents) {
    const int32_t bits = m->bits;
    prime_vector doubled[ROW_PAIRS]; /* an exponent in both halves of a lane makes a whole mask */
    pair less_one[ROW_PAIRS];
    for (size_t k = 0; k < m->pairs; k++) {
        const int32_t first = (int32_t)exponents[2 * k], second = (int32_t)exponents[2 * k + 1];
        doubled[k] = (prime_vector){first, first, second, second};
        less_one[k] = a[k] - 1;
        r[k] = (pair){1, 1};
    }
    for (int32_t bit = bits; bit-- > 0;) {
        const prime_vector mask = (prime_vector){1, 1, 1, 1} << bit;
        for (size_t k = 0; k < m->pairs; k++) {
            const pair_bits is_set = (pair_bits)((doubled[k] & mask) == mask);
            const pair factor = 1 + (pair)((pair_bits)less_one[k] & is_set);
            const pair square = bits <= 17 ? r[k] * r[k] : row_reduce(m, k, r[k] * r[k]);
            r[k] = row_reduce(m, k, square * factor);
        }
    }
}

#endif
