/* Montgomery arithmetic on one slice. Residues stand for x R mod N and stay below 2N in
 * magnitude. The arithmetic needs the default rounding (rounding.h). */
#ifndef DOT_BATCH_MONTGOMERY_H
#define DOT_BATCH_MONTGOMERY_H

#include "batch/slice.h"

/* The constants are these slices, in a row. */
enum { DOT_MODULUS, DOT_MINUS_INVERSE, DOT_R_SQUARED, DOT_CONSTANT_SLICES };

typedef struct dot_ring {
    const dot_shape *shape;
    const uint64_t *constants;
    dot_method method;
    uint64_t *scratch;
} dot_ring;

/* In words. It serves every function here. */
size_t dot_ring_scratch(const dot_shape *shape);

/* Fills one lane of the constants, as plain integers, for an odd modulus. Its time depends on the
 * modulus. */
void dot_ring_prepare(const dot_ctx *ctx, const dot_shape *shape, uint64_t *constants, size_t lane,
                      const dot_limb *modulus, size_t size, uint64_t *scratch);

/* r = a b / R for residues; a square if a is b. In these three r may be an operand. */
void dot_ring_mul(const dot_ring *ring, uint64_t *r, const uint64_t *a, const uint64_t *b);

/* From a number below R / 8 to a residue, and from a residue to a number below N. */
void dot_ring_enter(const dot_ring *ring, uint64_t *r, const uint64_t *a);
void dot_ring_leave(const dot_ring *ring, uint64_t *r, const uint64_t *a);

#endif
