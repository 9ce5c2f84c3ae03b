/* Reads one line of `base exponent modulus`. */
#ifndef CLI_POWMOD_ROW_H
#define CLI_POWMOD_ROW_H

#include "cli/powmod/lines.h"
#include "integer/big.h"

enum { ROW_BASE, ROW_EXPONENT, ROW_MODULUS, ROW_FIELDS };

typedef enum row_kind {
    ROW_BLANK, /* or a comment */
    ROW_NAMES,
    ROW_NAMES_OUT_OF_ORDER,
    ROW_NUMBERS, /* with exponent >= 0 and modulus >= 1 */
    ROW_FAULTY   /* the arith's fault says why: FAULT_ERROR if the line is to blame */
} row_kind;

/* Overwrites the line. A row of names is faulty unless it `may_be_header`. */
row_kind row_read(arith *ar, big numbers[ROW_FIELDS], byte_range line, bool may_be_header);

/* Whether a file that starts with this line has UTF-16's byte-order mark. */
bool row_starts_utf16(byte_range line);

#endif
