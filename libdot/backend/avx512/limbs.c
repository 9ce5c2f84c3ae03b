#include "backend/avx512/limbs.h"
#include "limbs/split_fma.h"

#include "limbs/columns.h"
#include "limbs/lanes.h"

const dot_limb_kernels dot_avx512_limbs = {
    .add = lanes_add,
    .sub = lanes_sub,
    .mul = columns_mul,
    .sqr = columns_sqr,
    .mul_limit = COLUMNS_MUL_LIMIT,
    .sqr_limit = COLUMNS_SQR_LIMIT,
    /* Untuned. */
    .mul_from = {.columns = 18, .karatsuba = 97, .toom3 = 193, .transform = 160},
    .sqr_from = {.columns = 26, .karatsuba = 160, .toom3 = 280, .transform = 220},
};
