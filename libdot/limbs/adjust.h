/* Lets the tuner and the tests move the thresholds of one context. */
#ifndef DOT_LIMBS_ADJUST_H
#define DOT_LIMBS_ADJUST_H

#include "context.h"
#include "limbs/kernels.h"

typedef struct adjustable {
    dot_backend backend;
    dot_limb_kernels limbs;
} adjustable;

/* Points the context at a copy of its tables, which must outlive it. */
static inline dot_limb_kernels *adjust(dot_ctx *ctx, adjustable *copy) {
    *copy = (adjustable){*ctx->backend, *ctx->backend->limbs};
    copy->backend.limbs = &copy->limbs;
    ctx->backend = &copy->backend;
    return &copy->limbs;
}

#endif
