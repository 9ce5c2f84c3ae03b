/* A back end is a named set of constant kernel tables. list.c names them all. */
#ifndef DOT_BACKEND_H
#define DOT_BACKEND_H

#include "backend/exact_math.h"
#include "dot.h"

#include <stdbool.h>

typedef struct dot_row_kernels dot_row_kernels;     /* limbs/kernels.h */
typedef struct dot_limb_kernels dot_limb_kernels;   /* limbs/kernels.h */
typedef struct dot_ntt_kernels dot_ntt_kernels;     /* ntt/kernels.h */
typedef struct dot_batch_kernels dot_batch_kernels; /* batch/kernels.h */

typedef struct dot_backend {
    const char *name;
    uint32_t needs; /* DOT_CPU_ bits */
    const dot_row_kernels *rows;
    const dot_limb_kernels *limbs;
    const dot_ntt_kernels *ntt;
    const dot_batch_kernels *batch;
} dot_backend;

/* Looks an engine up by the names that dot_ctx_new takes. */
dot_status dot_backend_find(const dot_backend **backend, const char *name);

#endif
