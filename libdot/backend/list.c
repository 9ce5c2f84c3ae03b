#include "backend/backend.h"
#include "backend/cpu.h"

#include <string.h>

extern const dot_row_kernels dot_portable_rows, dot_adx_rows;
extern const dot_limb_kernels dot_scalar_limbs, dot_avx2_limbs, dot_avx512_limbs, dot_ifma_limbs,
    dot_neon_limbs;
extern const dot_ntt_kernels dot_scalar_ntt, dot_avx2_ntt, dot_avx512_ntt, dot_ifma_ntt,
    dot_neon_ntt;
extern const dot_batch_kernels dot_scalar_batch, dot_avx2_batch, dot_avx512_batch, dot_ifma_batch,
    dot_ifma256_batch, dot_neon_batch;

static const char *const names[] = {"scalar", "avx2", "avx512", "ifma", "ifma256", "neon"};

/* On x86 each back end comes with ADX and without. */
#ifdef __x86_64__
#define BACKEND(name, needs, ...)                                \
    {name, (needs) | DOT_CPU_ADX, &dot_adx_rows, __VA_ARGS__}, { \
        name, needs, &dot_portable_rows, __VA_ARGS__             \
    }
#else
#define BACKEND(name, needs, ...) \
    { name, needs, &dot_portable_rows, __VA_ARGS__ }
#endif

/* Best first. The first row that the CPU can run, and that has the name asked for, is taken. */
static const dot_backend backends[] = {
#ifdef __x86_64__
    BACKEND("ifma", DOT_CPU_IFMA, &dot_ifma_limbs, &dot_ifma_ntt, &dot_ifma_batch),
    BACKEND("ifma256", DOT_CPU_IFMA, &dot_ifma_limbs, &dot_ifma_ntt, &dot_ifma256_batch),
    BACKEND("avx512", DOT_CPU_AVX512, &dot_avx512_limbs, &dot_avx512_ntt, &dot_avx512_batch),
    BACKEND("avx2", DOT_CPU_AVX2, &dot_avx2_limbs, &dot_avx2_ntt, &dot_avx2_batch),
#endif
    BACKEND("scalar", 0, &dot_scalar_limbs, &dot_scalar_ntt, &dot_scalar_batch),
#ifdef __aarch64__
    BACKEND("neon", 0, &dot_neon_limbs, &dot_neon_ntt, &dot_neon_batch),
#endif
};

const char *dot_engine_name(size_t index) {
    return index < sizeof names / sizeof *names ? names[index] : NULL;
}

dot_status dot_backend_find(const dot_backend **backend, const char *name) {
    const bool best = name == NULL || strcmp(name, "dot") == 0;
    const uint32_t features = dot_cpu_features();
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++) {
        *backend = &backends[i];
        if ((backends[i].needs & ~features) == 0 && (best || strcmp(name, backends[i].name) == 0))
            return DOT_OK;
    }
    for (size_t i = 0; !best && dot_engine_name(i) != NULL; i++)
        if (strcmp(name, names[i]) == 0)
            return DOT_UNSUPPORTED_ENGINE;
    return DOT_UNKNOWN_ENGINE;
}
