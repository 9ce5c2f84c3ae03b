#include "backend/avx2/fvec.h"

#include "ntt/complex.h"
#include "ntt/modular.h"

/* The lengths were tuned on a Zen 3. */
const dot_ntt_kernels dot_avx2_ntt = {
    .modular = &modular_ring,
    .complex = &complex_ring,
    .complex_limbs = 144000,
    .factor_limbs = 72,
    .wrap_limbs = 220,
};
