#include "limbs/kernels.h"

const dot_limb_kernels dot_avx2_limbs = {0};
