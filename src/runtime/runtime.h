/* The part of a running program's state that built-in functions share with the VM. */
#ifndef RUNTIME_RUNTIME_H
#define RUNTIME_RUNTIME_H

#include "runtime/printer.h"

enum { MIN_BASE = 2, MAX_IBASE = 36, MAX_OBASE = INT32_MAX, MAX_DIGITS = 1000000000 };

/* Where read() gets its bytes. */
typedef struct data_source {
    /* Sets *byte to the next one, or to EOF at the end. A failure leaves its fault in the arith. */
    bool (*next)(void *source, int32_t *byte);
    void *source;
} data_source;

/* The place in the program that is being run. */
typedef struct warning_site {
    const struct span *at; /* NULL if there is none, and then nothing warns */
    bool *has_warned;
} warning_site;

typedef struct runtime {
    arith *ar;
    struct reporter *report;
    warning_site site;
    bool is_exact; /* -x: then every num is an integer, and `scale` stays 0 */
    exact_context exact;
    value *digits; /* the variable of that name, under -x */
    uint32_t scale, ibase, obase;
    printer out;
    num_style style;
    data_source data;
    value *last;
    value *seed; /* VALUE_UNSET until the program or a random function stores in it */
    bool global_stacks;
    bool may_have_cut, has_cut_short; /* as padding.h has noted */
    struct table *table;              /* while --each is running */
    bool is_exiting; /* exit() has been called, and fails so as to stop the program */
    uint8_t exit_status;
} runtime;

/* Whether a warning would be shown: each place in the program gives one at most. */
static inline bool runtime_may_warn(const runtime *rt) {
    return rt->site.at != NULL && !*rt->site.has_warned;
}

void runtime_warn(const runtime *rt, const char *format, ...)
    __attribute__((cold, format(printf, 2, 3)));

/* Prints a number as a program does, with no newline, and sets `last`. */
bool runtime_print(runtime *rt, const num *a, uint32_t base, const num_style *style);

/* The same for any numeric value. */
bool runtime_print_value(runtime *rt, const value *v, uint32_t base, const num_style *style);

/* Puts in rt->out.digits what runtime_print_value would print. */
bool runtime_format(runtime *rt, const value *v, uint32_t base, const num_style *style);

/* GNU bc's read(): one number from the data source, in ibase. */
bool runtime_read(runtime *rt, value *result);

#endif
