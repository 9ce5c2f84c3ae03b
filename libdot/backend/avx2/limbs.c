#include "backend/avx2/limbs.h"
#include "limbs/split_fma.h"

#include "limbs/columns.h"
#include "limbs/lanes.h"
#include "ring/montgomery.h"

const dot_limb_kernels dot_avx2_limbs = {
    LIMB_KERNELS,
    /* Tuned on AMD Zen 3. */
    .mul_from = {.columns = 17, .karatsuba = 49, .toom3 = 98, .transform = 108},
    .sqr_from = {.columns = 27, .karatsuba = 97, .toom3 = 194, .transform = 150},
    .mod = &mod_kernels,
    .mod_from = {.digits = 19, .products = 117, .transform = 117},
    .beats_half_from = DOT_NEVER,
};
