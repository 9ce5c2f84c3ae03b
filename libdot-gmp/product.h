/* The products that libdot takes over from GMP, and what a host must supply for them. */
#ifndef DOT_GMP_PRODUCT_H
#define DOT_GMP_PRODUCT_H

#include "dot.h"

#include <stdbool.h>

typedef enum dot_gmp_kind {
    DOT_GMP_WHOLE,  /* a * b, for rn = an + bn */
    DOT_GMP_LOW,    /* a * b modulo B^rn, for rn = an = bn */
    DOT_GMP_WRAPPED /* a * b modulo B^rn - 1, for an, bn <= rn < an + bn */
} dot_gmp_kind;

typedef struct dot_gmp_product {
    dot_gmp_kind kind;
    dot_limb *r;
    const dot_limb *a, *b;
    size_t rn, an, bn;
} dot_gmp_product;

/* Whether the context's engine multiplies faster than GMP. */
bool dot_gmp_wins(const dot_ctx *ctx);

/* False, with the operands unchanged, if there was no memory. */
bool dot_gmp_multiply(dot_ctx *ctx, const dot_allocator *allocator, const dot_gmp_product *p);

/* ---- From the host: loan.c inside dotbc, and standalone.c in libdot-gmp.so ---- */

/* A context with the engine that serves this thread, or NULL if GMP is to do all the work. GMP
 * sizes its scratch by the answer, which therefore stays the same throughout a call of GMP. */
const dot_ctx *dot_gmp_engine(void);

/* Runs dot_gmp_multiply on a context of the host's. False leaves the product to GMP. */
bool dot_gmp_run(const dot_gmp_product *p);

#endif
