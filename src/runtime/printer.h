/* A program's output, with GNU bc's line wrapping. A function returns false, with a fault, if the
 * stream cannot be written. */
#ifndef RUNTIME_PRINTER_H
#define RUNTIME_PRINTER_H

#include "decimal/format.h"
#include "runtime/courier.h"
#include "runtime/value.h"

#include <stdio.h>

typedef struct printer {
    FILE *stream;
    /* As BC_LINE_LENGTH counts it: 2 more than the bytes on a line; 0 for no wrapping. */
    uint32_t line_length;
    bool is_muted; /* --test */
    uint64_t column;
    num_text digits;
    bool is_holding; /* output that nobody is yet due to flush */
    courier courier;
    int failure; /* errno of the first write that failed */
} printer;

void printer_free(printer *p);

/* Bytes as they are, wrapped. */
bool printer_text(arith *ar, printer *p, text string);

/* The same after `print` has expanded its escapes. */
bool printer_escaped(arith *ar, printer *p, text string);

/* Bytes as they are, never wrapped. */
bool printer_unwrapped(arith *ar, printer *p, text string);

/* Bytes that are never wrapped and take no column. */
bool printer_raw(arith *ar, printer *p, text bytes);

bool printer_number(arith *ar, printer *p, const num *a, uint32_t base, const num_style *style);

static inline bool printer_may_wrap(uint32_t base, const num_style *style) {
    return !style->grouped || base != 10;
}

/* Prints the number that has been formatted into p->digits. */
bool printer_digits(arith *ar, printer *p, bool may_wrap);

/* Gives back the room that a very long number took in p->digits. */
void printer_trim(printer *p);

/* The same as printer_unwrapped, but what takes more columns than that loses its middle. */
bool printer_abridged(arith *ar, printer *p, text line, size_t columns);

/* Whether so many bytes would scroll the terminal, from the start of a line. */
bool printer_overflows_screen(const printer *p, size_t bytes, bool may_wrap);

bool printer_newline(arith *ar, printer *p);
bool printer_flush(arith *ar, printer *p);

/* A flush that only records a failure, for when the fault is in use. */
void printer_flush_quietly(printer *p);

bool printer_send_courier(arith *ar, printer *p);

/* For use before work of unknown length: the output so far will not wait for its end. */
static inline bool printer_flush_soon(arith *ar, printer *p) {
    return LIKELY(!p->is_holding) || printer_send_courier(ar, p);
}

#endif
