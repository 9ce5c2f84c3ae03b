#include "batch/kernels.h"

const dot_batch_kernels dot_scalar_batch = {0};
