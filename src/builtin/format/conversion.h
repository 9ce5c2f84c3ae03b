/* One conversion of printf, such as %-8.2f, applied to one argument. */
#ifndef BUILTIN_FORMAT_CONVERSION_H
#define BUILTIN_FORMAT_CONVERSION_H

#include "runtime/runtime.h"

typedef struct conversion {
    char letter;
    char plus;                                            /* '+', ' ' or 0 */
    bool to_left, pads_with_zeros, is_alternate, grouped; /* the flags - 0 # ' */
    bool has_precision;
    size_t width, precision; /* at most INT32_MAX */
} conversion;

/* These append to `out`. Widths count characters, not bytes. */

/* Escapes are expanded as by `print`. */
bool append_text(arith *ar, num_text *out, text string, bool has_escapes);

/* For %s. */
bool append_string(arith *ar, num_text *out, const conversion *c, text string, bool has_escapes);

#define NUMBER_LETTERS "difFeEgGxXob"

/* For one of NUMBER_LETTERS. */
bool append_number(runtime *rt, num_text *out, const conversion *c, const value *x);

#endif
