/* Operands for the tests of sums and products. */
#ifndef TESTS_LIBDOT_LIMBS_OPERANDS_H
#define TESTS_LIBDOT_LIMBS_OPERANDS_H

#include "dot.h"

enum { MOST_LIMBS = 1 << 16 };

typedef enum pattern {
    RANDOM,
    ALL_ONES,
    RUNS,     /* long runs of ones and zeros */
    EXTREMES, /* limbs at and beside 0, 2^63 and 2^48 */
    SPARSE,   /* a few bits */
    PATTERNS
} pattern;

typedef enum slot { SLOT_A, SLOT_B, SLOT_R, SLOTS } slot;

/* Prints the seed, from DOTBC_SEED if that is set, and maps the slots. */
void operands_open(void);

/* `count` times DOTBC_EFFORT. */
size_t effort(size_t count);

/* From low to high, both included. */
size_t random_between(size_t low, size_t high);
pattern random_pattern(void);
void fill(dot_limb *limbs, size_t n, pattern p);

/* n filled limbs that start or end at a page which faults when touched. */
dot_limb *operand(slot s, size_t n, pattern p);

#endif
