/* What a vector back end supplies to a ring that stays in digits. A number is `count` aligned
 * vectors of digits, in the form that the back end multiplies, and R is 2^(count vector_bits). */
#ifndef DOT_RING_KERNELS_H
#define DOT_RING_KERNELS_H

#include "limbs/kernels.h"

enum { DOT_MOST_SCALE = 1 << 10 };

typedef struct dot_mod_digits {
    size_t count;
    const void *modulus;
    const void *inverse; /* -1 / modulus, modulo R */
} dot_mod_digits;

typedef struct dot_mod_kernels {
    uint32_t vector_bits; /* of a number, in one vector */
    uint32_t vector_words;
    size_t most_vectors;
    /* r = a[0, an) mod R. */
    void (*from_limbs)(void *r, size_t count, const dot_limb *a, size_t an);
    /* r[0, rn) = the low limbs of a, for rn up to those that it has. */
    void (*to_limbs)(dot_limb *r, size_t rn, const void *a, size_t count);
    /* r = (a b + q modulus) / R + addend, for the q below R that makes the division exact. The
     * result must be below R. The addend may be NULL, and r may be any operand. */
    void (*mul)(const dot_mod_digits *m, void *r, const void *a, const void *b, const void *addend);
    /* x = x * factor, for a factor up to DOT_MOST_SCALE and a result below R. */
    void (*scale)(void *x, size_t count, dot_limb factor);
} dot_mod_kernels;

#endif
