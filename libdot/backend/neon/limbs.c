#include "backend/neon/limbs.h"
#include "limbs/split_fma.h"

#include "limbs/columns.h"
#include "limbs/lanes.h"

const dot_limb_kernels dot_neon_limbs = {
    .add = lanes_add,
    .sub = lanes_sub,
    .mul = columns_mul,
    .sqr = columns_sqr,
    .mul_limit = COLUMNS_MUL_LIMIT,
    .sqr_limit = COLUMNS_SQR_LIMIT,
    /* Untuned. */
    .mul_from = {.columns = 16, .karatsuba = 25, .toom3 = 90, .transform = 400},
    .sqr_from = {.columns = 24, .karatsuba = 49, .toom3 = 145, .transform = 450},
};
