/* Tells which primes divide the polynomial at a position, eight at a time and with no division.
 *
 * Modulo 2^16, the inverse of p turns its multiples 0, p, 2 p, ... into 0, 1, 2, ... So a position
 * is at a root if (position - root) / p, taken modulo 2^16, is small. That is exact while the
 * positions and p together stay within 2^16, and beyond that it lets a few others through. */
#ifndef THEORY_FACTOR_SIEVE_SCREEN_H
#define THEORY_FACTOR_SIEVE_SCREEN_H

#include "theory/factor/sieve/polynomial.h"

/* Lists end at MOST_LISTED. An overflow is all but impossible, and would only lose relations. */
enum { SHORT_LANES = 2 * PRIME_LANES, MOST_UNSIEVED = 64, MOST_LISTED = 2048 };

typedef uint16_t short_vector __attribute__((vector_size(2 * SHORT_LANES), may_alias));

/* The quotients are the two roots times the inverse. A lane misses if position * inverse - quotient
 * is above the limit for both. */
typedef struct root_test {
    short_vector inverse, limit, quotients[2];
} root_test;

typedef struct screen {
    const polynomial *q;
    root_test *tests;                  /* with a prime in each lane */
    bool is_stale;                     /* the quotients of those are an earlier polynomial's */
    uint64_t *word_inverses;           /* of the primes, modulo 2^64 */
    root_test unsieved[MOST_UNSIEVED]; /* each with one prime in all lanes */
    short_vector unsieved_logs[MOST_UNSIEVED];
} screen;

/* The caller closes it in any case. */
bool screen_open(arith *ar, screen *s, const polynomial *q);
void screen_close(screen *s);

/* Lists where the bytes are 128 or more, in no order, and gives the count. The length is a multiple
 * of 64, and at most BLOCK. */
size_t screen_high_bytes(uint16_t *offsets, const uint8_t *bytes, size_t length);

/* For offsets into the block from `begin`: the sum of the logs of the unsieved primes that divide
 * the value at each. Both lists are whole vectors. */
void screen_unsieved(screen *s, short_vector *logs, const short_vector *offsets, size_t vectors,
                     uint32_t begin);

/* Lists the primes that divide the value, but for those of A, as indices into the base. Gives the
 * count. */
size_t screen_primes(screen *s, uint16_t *indices, uint32_t position);

#endif
