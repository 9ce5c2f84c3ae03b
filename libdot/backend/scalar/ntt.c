#include "backend/scalar/residues.h"

#include "ntt/modular.h"

/* The lengths are untuned. */
const dot_ntt_kernels dot_scalar_ntt = {
    .modular = &modular_ring,
    .factor_limbs = 3000,
    .wrap_limbs = 6000,
};
