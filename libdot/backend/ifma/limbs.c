#include "limbs/kernels.h"

const dot_limb_kernels dot_ifma_limbs = {0};
