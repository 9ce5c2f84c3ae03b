/* What all forms share: the choice among them, memory, and the way in and out. */
#include "ring/ring.h"

#include "limbs/chain.h"
#include "ring/setup.h"

static const dot_mod_form *choose_form(const dot_limb_kernels *kernels, size_t size) {
    if (size >= kernels->mod_from.products)
        return &dot_mod_by_products;
    return size >= kernels->mod_from.digits ? &dot_mod_by_digits : &dot_mod_by_rows;
}

dot_status dot_mod_plan(dot_ctx *ctx, dot_mod_ring *ring, const dot_limb *modulus, size_t n) {
    if (n == 0 || modulus[0] % 2 == 0)
        return DOT_INVALID;
    ring->ctx = ctx;
    ring->modulus = modulus;
    ring->size = significant_limbs(modulus, n);
    ring->bits = significant_bits(modulus, n);
    ring->form = choose_form(ctx->backend->limbs, ring->size);
    ring->form->measure(ring);
    return DOT_OK;
}

dot_status dot_mod_open(dot_mod_ring *ring, size_t count, size_t longest) {
    const size_t residue_words = count * dot_mod_aligned(ring->words);
    const size_t own_words = dot_mod_aligned(ring->own_words);
    const size_t spare_words = ring->size + dot_mod_setup_limbs(longest, ring->r_bits);
    ring->bytes = (residue_words + own_words + spare_words) * sizeof(dot_limb);
    ring->residues = dot_allocate(ring->ctx, ring->bytes);
    if (ring->residues == NULL)
        return DOT_NO_MEMORY;
    ring->own = ring->residues + residue_words;
    ring->spare = ring->own + own_words;
    return ring->form->prepare(ring);
}

void dot_mod_close(dot_mod_ring *ring) {
    dot_release(ring->ctx, ring->residues, ring->bytes);
}

dot_status dot_mod_enter(const dot_mod_ring *ring, dot_limb *r, dot_limb *negative,
                         const dot_limb *a, size_t an) {
    const size_t n = ring->size;
    dot_limb *const value = ring->spare;
    const dot_status status =
        dot_mod_shifted(ring->ctx, value, a, an, ring->r_bits, ring->modulus, n, value + n);
    if (status != DOT_OK)
        return status;
    ring->form->from_limbs(ring, r, value);
    if (negative != NULL) {
        if (significant_limbs(value, n) > 0)
            dot_sub(ring->ctx, value, ring->modulus, n, value, n);
        ring->form->from_limbs(ring, negative, value);
    }
    return DOT_OK;
}

/* The product by a plain 1 is (x + q N) / R, with x and q below R, so it is at most N. */
dot_status dot_mod_leave(const dot_mod_ring *ring, dot_limb *r, size_t rn, dot_limb *x,
                         dot_limb *work) {
    memset(r, 0, rn * sizeof *r);
    r[0] = 1;
    ring->form->from_limbs(ring, work, r);
    const dot_status status = dot_mod_mul(ring, x, x, work, NULL);
    if (status != DOT_OK)
        return status;
    ring->form->to_limbs(ring, r, x);
    if (!limbs_below(r, ring->modulus, ring->size))
        memset(r, 0, rn * sizeof *r);
    return DOT_OK;
}

dot_limb dot_mod_room_to_scale(const dot_mod_ring *ring) {
    const uint64_t bits = (ring->r_bits - ring->bits) / 2 - 1;
    return bits < (uint64_t)__builtin_ctz(DOT_MOST_SCALE) ? (dot_limb)1 << bits : DOT_MOST_SCALE;
}
