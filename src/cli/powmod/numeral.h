/* The whole numbers of `dotbc powmod`. They are stricter than a table's: 1.2E+30 has been rounded
 * by a spreadsheet, and 1e5 may be hex. A `role` is what a message calls the number. */
#ifndef CLI_POWMOD_NUMERAL_H
#define CLI_POWMOD_NUMERAL_H

#include "base/text.h"
#include "integer/big.h"

/* {0} is empty. */
typedef struct digit_buffer {
    uint8_t *values;
    size_t room;
} digit_buffer;

bool numeral_is_hex(text field);

/* Accepts a sign and decimal digits, perhaps with a fraction of zeros; or 0x and hex digits. */
bool numeral_check(fault *f, const char *role, text field);

/* For a field that has passed the check. */
bool numeral_convert(arith *ar, big *r, digit_buffer *scratch, text field);

/* These two are false, with a fault. */
bool refuse_empty_cell(fault *f, const char *role);
bool refuse_grouping(fault *f, const char *role, text number);

#endif
