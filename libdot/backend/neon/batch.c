#include "batch/kernels.h"

const dot_batch_kernels dot_neon_batch = {0};
