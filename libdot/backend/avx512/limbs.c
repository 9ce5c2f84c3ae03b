#include "backend/avx512/limbs.h"
#include "limbs/split_fma.h"

#include "limbs/columns.h"
#include "limbs/lanes.h"

const dot_limb_kernels dot_avx512_limbs = {
    LIMB_KERNELS,
    /* Untuned. */
    .mul_from = {.columns = 18, .karatsuba = 97, .toom3 = 193, .transform = 160},
    .sqr_from = {.columns = 26, .karatsuba = 160, .toom3 = 280, .transform = 220},
};
