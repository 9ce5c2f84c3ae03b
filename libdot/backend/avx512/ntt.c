#include "backend/avx512/fvec.h"

#include "ntt/complex.h"
#include "ntt/modular.h"

/* The lengths are untuned. */
const dot_ntt_kernels dot_avx512_ntt = {
    .modular = &modular_ring,
    .complex = &complex_ring,
    .complex_limbs = 144000,
    .factor_limbs = 128,
    .wrap_limbs = 384,
};
