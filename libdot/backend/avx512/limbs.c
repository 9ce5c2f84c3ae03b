#include "limbs/kernels.h"

const dot_limb_kernels dot_avx512_limbs = {0};
