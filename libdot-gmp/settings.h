/* What the environment asks of libdot-gmp.so. */
#ifndef DOT_GMP_SETTINGS_H
#define DOT_GMP_SETTINGS_H

#include "dot.h"

#include <stdbool.h>

typedef struct dot_gmp_settings {
    const dot_ctx *engine; /* never freed; NULL if GMP is to do all the work */
    uint32_t threads;
    bool is_memory_limited; /* so that what we keep between calls could starve the host */
} dot_gmp_settings;

/* Reads DOT_ENGINE and DOT_THREADS, and reports a bad one on standard error. */
dot_gmp_settings dot_gmp_read_settings(void);

#endif
