/* A program's output, with GNU bc's line wrapping. A function returns false, with a fault, if the
 * stream cannot be written. */
#ifndef RUNTIME_PRINTER_H
#define RUNTIME_PRINTER_H

#include "decimal/format.h"
#include "runtime/value.h"

#include <stdio.h>

typedef struct printer {
    FILE *stream;
    uint32_t
        line_length; /* as BC_LINE_LENGTH counts it: 2 more than the bytes; 0 for no wrapping */
    uint64_t column;
    num_text digits;
    size_t last_digits; /* in the number last printed */
    bool unflushed;
    int failure; /* errno of the first write that failed */
} printer;

void printer_free(printer *p);

/* Bytes as they are, wrapped. */
bool printer_text(arith *ar, printer *p, text string);

/* The same after `print` has expanded its escapes. */
bool printer_escaped(arith *ar, printer *p, text string);

/* Bytes that are never wrapped and take no column. */
bool printer_raw(arith *ar, printer *p, text bytes);

bool printer_number(arith *ar, printer *p, const num *a, uint32_t base, const num_style *style);

bool printer_newline(arith *ar, printer *p);
bool printer_flush(arith *ar, printer *p);

/* A flush that only records a failure, for when the fault is in use. */
void printer_settle(printer *p);

#endif
