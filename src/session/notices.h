/* What dotbc says about itself in a program's output. */
#ifndef SESSION_NOTICES_H
#define SESSION_NOTICES_H

#include "runtime/runtime.h"

typedef enum notice {
    NOTICE_BANNER,
    NOTICE_PROMPT_BANNER,
    NOTICE_EXACT_BANNER,
    NOTICE_LIMITS,
    NOTICE_WARRANTY
} notice;

/* A failed write is left in the printer. */
void print_notice(runtime *rt, notice which);

#endif
