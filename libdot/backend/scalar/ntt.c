#include "ntt/kernels.h"

const dot_ntt_kernels dot_scalar_ntt = {0};
