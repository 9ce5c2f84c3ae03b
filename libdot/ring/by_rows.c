/* The form for a short modulus: residues are limbs, below N, and the scalar multiplier does the
 * work. */
#include "limbs/chain.h"
#include "ring/ring.h"
#include "ring/setup.h"

#include <assert.h>

static void measure(dot_mod_ring *ring) {
    ring->r_bits = 64 * (uint64_t)ring->size;
    ring->words = ring->size;
    ring->own_words = 2 * ring->size; /* a product */
    ring->most_scale = 2;
}

static dot_status prepare(dot_mod_ring *ring) {
    return dot_mod_inverse(ring->ctx, &ring->row_inverse, 1, ring->modulus, ring->size, NULL);
}

static void copy(const dot_mod_ring *ring, dot_limb *r, const dot_limb *a) {
    memcpy(r, a, ring->size * sizeof *r);
}

static dot_status mul(const dot_mod_ring *ring, dot_limb *r, const dot_limb *a, const dot_limb *b,
                      const dot_limb *addend) {
    const size_t n = ring->size;
    const dot_row_kernels *rows = ring->ctx->backend->rows;
    if (n <= DOT_SHORT_MODULI) {
        rows->montgomery[n - 1](r, a, b, ring->modulus, ring->row_inverse);
    } else {
        const dot_status status = dot_mul(ring->ctx, ring->own, a, n, b, n);
        if (status != DOT_OK)
            return status;
        rows->reduce(r, ring->own, ring->modulus, n, ring->row_inverse);
    }
    if (addend != NULL)
        chain_add_mod(r, r, addend, ring->modulus, n);
    return DOT_OK;
}

static void scale(const dot_mod_ring *ring, dot_limb *x, dot_limb factor) {
    assert(factor == 2);
    (void)factor;
    chain_add_mod(x, x, x, ring->modulus, ring->size);
}

const dot_mod_form dot_mod_by_rows = {measure, prepare, copy, copy, mul, scale};
