/* The two calculations that start a ring: a remainder, and an inverse modulo a power of two. The
 * modulus m has n limbs, the top one not 0. */
#ifndef DOT_RING_SETUP_H
#define DOT_RING_SETUP_H

#include "dot.h"

/* The spare limbs that either needs, for a shift of at least m's bits, an operand of up to `an`
 * limbs, and an inverse no longer than the shift rounded up to limbs. */
size_t dot_mod_setup_limbs(size_t an, uint64_t shift);

/* r[0, n) = a 2^shift mod m, for an >= 0. */
dot_status dot_mod_shifted(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, uint64_t shift,
                           const dot_limb *m, size_t n, dot_limb *spare);

/* r[0, rn) = -1 / m modulo B^rn, for an odd m. */
dot_status dot_mod_inverse(dot_ctx *ctx, dot_limb *r, size_t rn, const dot_limb *m, size_t n,
                           dot_limb *spare);

#endif
