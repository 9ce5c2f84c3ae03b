/* The form for a long modulus. Residues are k limbs, R is B^k, and a step is three products:
 *
 *     T = a b          q = T inverse mod R          u = (T + q N) / R
 *
 * The inverse and N keep their transforms. Since u is below R, it is enough to know q N modulo
 * B^h + 1 for some h > k, which halves the last transform. */
#include "ntt/convolve.h"
#include "ntt/digits.h"
#include "ring/ring.h"
#include "ring/setup.h"

#include <string.h>

/* The parts of the ring's own words. */
typedef struct layout {
    size_t h; /* 2 k without a transform, when q N does not wrap */
    size_t t, q, w, inverse, inverse_spectrum, modulus_spectrum, end;
} layout;

static size_t spectrum_words(dot_ntt_plan plan) {
    return plan.ring != NULL ? dot_ntt_spectrum_bytes(plan) / sizeof(dot_limb) : 0;
}

static layout layout_of(const dot_mod_ring *ring) {
    const size_t k = ring->words;
    const dot_ntt_plan whole = ring->products.inverse.plan, wrapped = ring->products.modulus.plan;
    layout at = {.h = wrapped.ring != NULL ? dot_ntt_limbs(wrapped) : 2 * k, .t = 0};
    at.q = at.t + dot_mod_aligned(at.h > 2 * k ? at.h : 2 * k);
    at.w = at.q + dot_mod_aligned(2 * k);
    at.inverse = at.w + dot_mod_aligned(at.h);
    at.inverse_spectrum = at.inverse + dot_mod_aligned(k);
    at.modulus_spectrum = at.inverse_spectrum + dot_mod_aligned(spectrum_words(whole));
    at.end = at.modulus_spectrum + spectrum_words(wrapped);
    return at;
}

static void measure(dot_mod_ring *ring) {
    const dot_backend *backend = ring->ctx->backend;
    const size_t k = (size_t)((ring->bits + DOT_MOD_SPARE_BITS + 63) / 64);
    dot_ntt_plan whole = {0}, wrapped = {0};
    if (ring->size >= backend->limbs->mod_from.transform) {
        whole = dot_ntt_choose(backend->ntt, 2 * k + 1, NTT_WHOLE);
        wrapped = dot_ntt_choose(backend->ntt, k + 1, NTT_WRAPPED);
    }
    ring->products.inverse.plan = whole;
    ring->products.modulus.plan = wrapped;
    ring->r_bits = 64 * (uint64_t)k;
    ring->words = k;
    ring->own_words = layout_of(ring).end;
    ring->most_scale = dot_mod_room_to_scale(ring);
}

static dot_status keep(dot_ctx *ctx, dot_mod_constant *c, const dot_limb *limbs, size_t count,
                       dot_limb *room) {
    c->operand = (dot_ntt_operand){.limbs = limbs, .count = count, .spectrum = room};
    return c->plan.ring != NULL ? dot_ntt_transform(ctx, c->plan, room, &c->operand) : DOT_OK;
}

static dot_status prepare(dot_mod_ring *ring) {
    const layout at = layout_of(ring);
    dot_limb *const own = ring->own;
    dot_status status = dot_mod_inverse(ring->ctx, own + at.inverse, ring->words, ring->modulus,
                                        ring->size, ring->spare);
    if (status == DOT_OK)
        status = keep(ring->ctx, &ring->products.inverse, own + at.inverse, ring->words,
                      own + at.inverse_spectrum);
    if (status == DOT_OK)
        status = keep(ring->ctx, &ring->products.modulus, ring->modulus, ring->size,
                      own + at.modulus_spectrum);
    return status;
}

static void from_limbs(const dot_mod_ring *ring, dot_limb *r, const dot_limb *limbs) {
    r[ring->words - 1] = 0;
    memcpy(r, limbs, ring->size * sizeof *r);
}

static void to_limbs(const dot_mod_ring *ring, dot_limb *limbs, const dot_limb *a) {
    memcpy(limbs, a, ring->size * sizeof *a);
}

/* r[0, rn) and *carry are as from dot_ntt_convolve, for a times the k limbs of b. Without a
 * transform, all 2 k limbs of the product are written. */
static dot_status product(const dot_mod_ring *ring, dot_ntt_plan plan, dot_limb *r, size_t rn,
                          __int128 *carry, dot_ntt_operand a, const dot_limb *b) {
    const size_t k = ring->words;
    if (plan.ring != NULL)
        return dot_ntt_convolve(ring->ctx, plan, r, rn, carry,
                                &(dot_ntt_pair){a, {.limbs = b, .count = k}}, NULL);
    *carry = 0;
    r[2 * k - 1] = 0;
    return dot_mul(ring->ctx, r, a.limbs, a.count, b, k);
}

/* Modulo B^h + 1, q N is w - carry, and 1 / R is -B^(h - k). Cut T and w at R, and let
 * y + c R = T_low + w_low - carry. Then u = T_high + w_high + c - y B^(h - k). Spoils t and w. */
static void divide_sum(const dot_mod_ring *ring, dot_limb *u, dot_limb *t, dot_limb *w, size_t h,
                       __int128 carry) {
    const dot_ctx *ctx = ring->ctx;
    const size_t k = ring->words, d = h - k;
    dot_limb *const y = w, *const sum = t;
    __int128 c = dot_add(ctx, y, w, k, t, k);
    c += dot_ntt_add_carry(y, k * sizeof *y, -carry);
    memcpy(sum, t + k, k * sizeof *t);
    memset(sum + k, 0, d * sizeof *t);
    __int128 above = dot_add(ctx, sum, sum, h, w + k, d);
    above -= dot_sub(ctx, sum + d, sum + d, k, y, k);
    /* What leaves the top comes back negated. This ends, since u is not -1. */
    for (c -= above; c != 0;)
        c = -dot_ntt_add_carry(sum, h * sizeof *t, c);
    memcpy(u, sum, k * sizeof *u);
}

static dot_status mul(const dot_mod_ring *ring, dot_limb *r, const dot_limb *a, const dot_limb *b,
                      const dot_limb *addend) {
    const size_t k = ring->words;
    const layout at = layout_of(ring);
    const dot_mod_constant *inverse = &ring->products.inverse, *modulus = &ring->products.modulus;
    dot_limb *const t = ring->own + at.t, *const q = ring->own + at.q, *const w = ring->own + at.w;
    __int128 carry = 0;
    dot_status status = product(ring, inverse->plan, t, 2 * k, &carry,
                                (dot_ntt_operand){.limbs = a, .count = k}, b);
    if (status == DOT_OK)
        status = product(ring, inverse->plan, q, k, &carry, inverse->operand, t);
    if (status == DOT_OK)
        status = product(ring, modulus->plan, w, at.h, &carry, modulus->operand, q);
    if (status != DOT_OK)
        return status;
    divide_sum(ring, r, t, w, at.h, carry);
    if (addend != NULL)
        dot_add(ring->ctx, r, r, k, addend, k);
    return DOT_OK;
}

static void scale(const dot_mod_ring *ring, dot_limb *x, dot_limb factor) {
    dot_mul_limb(ring->ctx, x, x, ring->words, factor);
}

const dot_mod_form dot_mod_by_products = {measure, prepare, from_limbs, to_limbs, mul, scale};
