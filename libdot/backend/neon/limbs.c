#include "limbs/kernels.h"

const dot_limb_kernels dot_neon_limbs = {0};
