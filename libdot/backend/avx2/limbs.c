#include "backend/avx2/limbs.h"
#include "limbs/split_fma.h"

#include "limbs/columns.h"
#include "limbs/lanes.h"

const dot_limb_kernels dot_avx2_limbs = {
    .add = lanes_add,
    .sub = lanes_sub,
    .mul = columns_mul,
    .sqr = columns_sqr,
    .mul_limit = COLUMNS_MUL_LIMIT,
    .sqr_limit = COLUMNS_SQR_LIMIT,
    /* Tuned on AMD Zen 3. */
    .mul_from = {.columns = 15, .karatsuba = 49, .toom3 = 200, .transform = 210},
    .sqr_from = {.columns = 23, .karatsuba = 80, .toom3 = 240, .transform = 210},
};
