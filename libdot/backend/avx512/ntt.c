#include "backend/avx512/fvec.h"

#include "ntt/complex.h"
#include "ntt/modular.h"

/* The lengths were tuned on Intel Emerald Rapids. Above this one, complex arrays outgrow L2. */
#define RINGS .modular = &modular_ring, .complex = &complex_ring, .complex_limbs = 28000

const dot_ntt_kernels dot_avx512_ntt = {RINGS, .factor_limbs = 92, .wrap_limbs = 320};

/* The same code, beside a quicker base case. */
const dot_ntt_kernels dot_ifma_ntt = {RINGS, .factor_limbs = 176, .wrap_limbs = 250};
