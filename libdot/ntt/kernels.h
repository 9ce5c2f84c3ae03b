#ifndef DOT_NTT_KERNELS_H
#define DOT_NTT_KERNELS_H

#include "backend/backend.h"

struct dot_ntt_kernels {
    size_t lanes;
};

#endif
