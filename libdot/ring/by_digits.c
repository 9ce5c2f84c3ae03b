/* The form for a modulus of middling length: residues stay in the digits of the vector unit, and
 * ring/montgomery.h does the work. */
#include "ring/ring.h"
#include "ring/setup.h"

#include <assert.h>

static const dot_mod_kernels *kernels_of(const dot_mod_ring *ring) {
    return ring->ctx->backend->limbs->mod;
}

static void measure(dot_mod_ring *ring) {
    const dot_mod_kernels *kernels = kernels_of(ring);
    const size_t count = (size_t)((ring->bits + DOT_MOD_SPARE_BITS - 1) / kernels->vector_bits + 1);
    assert(count <= kernels->most_vectors);
    ring->digits.count = count;
    ring->r_bits = (uint64_t)count * kernels->vector_bits;
    ring->words = count * kernels->vector_words;
    ring->own_words = 2 * ring->words; /* the modulus and its inverse */
    ring->most_scale = dot_mod_room_to_scale(ring);
}

static void from_limbs(const dot_mod_ring *ring, dot_limb *r, const dot_limb *limbs) {
    kernels_of(ring)->from_limbs(r, ring->digits.count, limbs, ring->size);
}

static void to_limbs(const dot_mod_ring *ring, dot_limb *limbs, const dot_limb *a) {
    kernels_of(ring)->to_limbs(limbs, ring->size, a, ring->digits.count);
}

static dot_status prepare(dot_mod_ring *ring) {
    dot_limb *const modulus = ring->own, *const inverse = modulus + ring->words;
    const size_t limbs = (size_t)((ring->r_bits + 63) / 64);
    const dot_status status = dot_mod_inverse(ring->ctx, ring->spare, limbs, ring->modulus,
                                              ring->size, ring->spare + limbs);
    kernels_of(ring)->from_limbs(inverse, ring->digits.count, ring->spare, limbs);
    from_limbs(ring, modulus, ring->modulus);
    ring->digits.modulus = modulus;
    ring->digits.inverse = inverse;
    return status;
}

static dot_status mul(const dot_mod_ring *ring, dot_limb *r, const dot_limb *a, const dot_limb *b,
                      const dot_limb *addend) {
    kernels_of(ring)->mul(&ring->digits, r, a, b, addend);
    return DOT_OK;
}

static void scale(const dot_mod_ring *ring, dot_limb *x, dot_limb factor) {
    kernels_of(ring)->scale(x, ring->digits.count, factor);
}

const dot_mod_form dot_mod_by_digits = {measure, prepare, from_limbs, to_limbs, mul, scale};
