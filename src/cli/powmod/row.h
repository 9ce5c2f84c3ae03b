/* Reads the lines of one file of powers. */
#ifndef CLI_POWMOD_ROW_H
#define CLI_POWMOD_ROW_H

#include "cli/powmod/header.h"
#include "cli/powmod/numeral.h"

/* Starts as {.layout = USUAL_LAYOUT}. */
typedef struct row_reader {
    layout layout;     /* in force; the caller changes it */
    layout offered;    /* by the latest row, if it was a named or positional header */
    const char *doubt; /* a warning about the latest row, or NULL */
    cells cells;
    digit_buffer digits;
} row_reader;

typedef enum row_kind {
    ROW_BLANK,   /* or a comment */
    ROW_NUMBERS, /* with exponent >= 0 and modulus >= 1 */
    ROW_OPEN,    /* it ends inside quotes: see lines_rejoin */
    ROW_NAMED_HEADER,
    ROW_POSITIONAL_HEADER,
    ROW_UNCLEAR_HEADER,
    ROW_FAULTY /* the arith's fault says why: FAULT_ERROR if the line is to blame */
} row_kind;

/* The numbers come in the order of their roles. */
row_kind row_read(arith *ar, row_reader *reader, big numbers[ROW_FIELDS], text line);

void row_reader_free(row_reader *reader);

#endif
