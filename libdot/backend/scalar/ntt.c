#include "backend/scalar/residues.h"

#include "ntt/modular.h"

/* Integer kernels have no use for the rounding mode. */
static uint64_t enter(void) {
    return 0;
}

static void leave(uint64_t entered) {
    (void)entered;
}

/* The lengths are untuned. */
const dot_ntt_kernels dot_scalar_ntt = {
    .modular = &modular_ring,
    .enter = enter,
    .leave = leave,
    .factor_limbs = 3000,
    .wrap_limbs = 6000,
};
