#include "ntt/kernels.h"

const dot_ntt_kernels dot_avx512_ntt = {0};
