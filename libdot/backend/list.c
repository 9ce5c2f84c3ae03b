#include "backend/backend.h"

#include <string.h>

extern const dot_limb_kernels dot_scalar_limbs, dot_avx2_limbs;
extern const dot_ntt_kernels dot_scalar_ntt, dot_avx2_ntt;
extern const dot_batch_kernels dot_scalar_batch, dot_avx2_batch;

static const dot_backend backends[] = {
    {"avx2", &dot_avx2_limbs, &dot_avx2_ntt, &dot_avx2_batch},
    {"scalar", &dot_scalar_limbs, &dot_scalar_ntt, &dot_scalar_batch},
};

const char *dot_engine_name(size_t index) {
    return index < sizeof backends / sizeof *backends ? backends[index].name : NULL;
}

dot_status dot_backend_find(const dot_backend **backend, const char *name) {
    for (size_t i = 0; dot_engine_name(i) != NULL; i++) {
        *backend = &backends[i];
        if (name == NULL || strcmp(name, "dot") == 0 || strcmp(name, backends[i].name) == 0)
            return DOT_OK;
    }
    return DOT_UNKNOWN_ENGINE;
}
