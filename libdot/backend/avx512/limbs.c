#include "backend/avx512/limbs.h"
#include "limbs/split_fma.h"

#include "limbs/columns.h"
#include "limbs/lanes.h"
#include "ring/montgomery.h"

const dot_limb_kernels dot_avx512_limbs = {
    LIMB_KERNELS,
    /* Tuned on Intel Emerald Rapids. */
    .mul_from = {.columns = 16, .karatsuba = 96, .toom3 = 200, .transform = 125},
    .sqr_from = {.columns = 28, .karatsuba = 166, .toom3 = 332, .transform = 166},
    .mod = &mod_kernels,
    /* Tuned on AMD Zen 5. */
    .mod_from = {.digits = 17, .products = 135, .transform = 135},
    .beats_half_from = 23,
};
