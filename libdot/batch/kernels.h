#ifndef DOT_BATCH_KERNELS_H
#define DOT_BATCH_KERNELS_H

#include "backend/backend.h"

struct dot_batch_kernels {
    size_t lanes;
};

#endif
