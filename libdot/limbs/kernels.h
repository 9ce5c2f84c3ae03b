#ifndef DOT_LIMBS_KERNELS_H
#define DOT_LIMBS_KERNELS_H

#include "backend/backend.h"

struct dot_limb_kernels {
    size_t lanes;
};

#endif
