#include "ntt/kernels.h"

const dot_ntt_kernels dot_neon_ntt = {0};
