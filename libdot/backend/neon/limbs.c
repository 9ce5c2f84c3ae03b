#include "backend/neon/limbs.h"
#include "limbs/split_fma.h"

#include "limbs/columns.h"
#include "limbs/lanes.h"
#include "ring/montgomery.h"

const dot_limb_kernels dot_neon_limbs = {
    LIMB_KERNELS,
    /* Untuned. */
    .mul_from = {.columns = 16, .karatsuba = 25, .toom3 = 90, .transform = 400},
    .sqr_from = {.columns = 24, .karatsuba = 49, .toom3 = 145, .transform = 450},
    .mod = &mod_kernels,
    .mod_from = {.digits = 24, .products = 89, .transform = 300},
    .beats_half_from = DOT_NEVER,
};
