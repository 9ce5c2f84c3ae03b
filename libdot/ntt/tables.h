/* Twiddle tables, built when first needed and shared by a context's threads. */
#ifndef DOT_NTT_TABLES_H
#define DOT_NTT_TABLES_H

#include "ntt/kernels.h"

/* One row for each prime, and then one for the complex numbers. */
typedef struct dot_ntt_cache {
    struct dot_ntt_table *tables[NTT_PRIMES + 1][NTT_SLOTS];
} dot_ntt_cache;

/* Sets the slots that a transform of so many levels reads, in each of the ring's fields. */
dot_status dot_ntt_fields(dot_ctx *ctx, dot_ntt_field *fields, const dot_ntt_ring *ring,
                          uint32_t levels);

void dot_ntt_cache_free(dot_ctx *ctx);

#endif
