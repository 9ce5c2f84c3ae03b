#include "ntt/kernels.h"

const dot_ntt_kernels dot_avx2_ntt = {0};
