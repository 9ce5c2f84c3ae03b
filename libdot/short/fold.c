#include "short/fold.h"

#include "backend/cpu.h"
#include "context.h"

const dot_fold_kernels *dot_fold_kernels_of(const dot_ctx *ctx) {
#ifdef __x86_64__
    if ((ctx->backend->needs & (DOT_CPU_AVX2 | DOT_CPU_AVX512 | DOT_CPU_IFMA)) != 0)
        return &dot_avx2_fold;
#endif
    (void)ctx;
    return NULL;
}
