#include "limbs/kernels.h"

const dot_limb_kernels dot_scalar_limbs = {0};
