#include "batch/kernels.h"

const dot_batch_kernels dot_ifma_batch = {0};
