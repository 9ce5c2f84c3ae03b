#include "batch/kernels.h"

const dot_batch_kernels dot_ifma256_batch = {0};
