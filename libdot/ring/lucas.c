/* dot_lucas_mod: a ladder that holds V(i) and V(i + 1), where i is the top bits of k, by
 *
 *     V(2 i) = V(i)^2 - 2          V(2 i + 1) = V(i) V(i + 1) - p */
#include "ring/ring.h"

typedef struct ladder {
    dot_limb *v[2], *minus_two, *minus_p;
} ladder;

enum { LADDER_RESIDUES = 4 };

static dot_status start(const dot_mod_ring *ring, ladder *l, const dot_limb *p, size_t pn) {
    const dot_limb two = 2;
    *l = (ladder){{dot_mod_residue(ring, 0), dot_mod_residue(ring, 1)},
                  dot_mod_residue(ring, 2),
                  dot_mod_residue(ring, 3)};
    dot_status status = dot_mod_enter(ring, l->v[0], l->minus_two, &two, 1);
    return status == DOT_OK ? dot_mod_enter(ring, l->v[1], l->minus_p, p, pn) : status;
}

/* Below the bit `last_odd`, V(i + 1) is no longer kept up. */
static dot_status climb(const dot_mod_ring *ring, const ladder *l, const dot_limb *k, uint64_t bits,
                        uint64_t last_odd) {
    dot_status status = DOT_OK;
    while (status == DOT_OK && bits-- > 0) {
        const bool bit = bit_at(k, bits);
        if (bits >= last_odd)
            status = dot_mod_mul(ring, l->v[!bit], l->v[0], l->v[1], l->minus_p);
        if (status == DOT_OK)
            status = dot_mod_mul(ring, l->v[bit], l->v[bit], l->v[bit], l->minus_two);
    }
    return status;
}

dot_status dot_lucas_mod(dot_ctx *ctx, dot_limb *v, dot_limb *next, const dot_limb *p, size_t pn,
                         const dot_limb *k, size_t kn, const dot_limb *modulus, size_t n) {
    dot_mod_ring ring;
    dot_status status = dot_mod_plan(ctx, &ring, modulus, n);
    if (status != DOT_OK)
        return status;
    const uint64_t bits = significant_bits(k, kn);
    uint64_t last_odd = 0;
    while (next == NULL && last_odd < bits && !bit_at(k, last_odd))
        last_odd++;
    pn = significant_limbs(p, pn);
    ladder l;
    status = dot_mod_open(&ring, LADDER_RESIDUES, pn > 1 ? pn : 1);
    if (status == DOT_OK)
        status = start(&ring, &l, p, pn);
    if (status == DOT_OK)
        status = climb(&ring, &l, k, bits, last_odd);
    if (status == DOT_OK)
        status = dot_mod_leave(&ring, v, n, l.v[0], l.minus_p);
    if (status == DOT_OK && next != NULL)
        status = dot_mod_leave(&ring, next, n, l.v[1], l.minus_p);
    dot_mod_close(&ring);
    return status;
}
