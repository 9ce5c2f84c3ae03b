#include "batch/kernels.h"

const dot_batch_kernels dot_avx512_batch = {0};
