#include "batch/kernels.h"

const dot_batch_kernels dot_avx2_batch = {0};
