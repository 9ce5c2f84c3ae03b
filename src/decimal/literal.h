/* Numbers from text. */
#ifndef DECIMAL_LITERAL_H
#define DECIMAL_LITERAL_H

#include "decimal/num.h"

/* What becomes of a digit that is too big for the base. A lone digit always keeps its value. */
typedef enum digit_rule {
    DIGITS_AS_PROGRAM, /* counts as base - 1; outside base ten, not if it is the integer part */
    DIGITS_AS_DATA,    /* the same, with base ten no exception: GNU's read() */
    DIGITS_UNCLAMPED   /* keeps its value */
} digit_rule;

/* Reads a literal that the scanner has accepted: digits with at most one point, underscores and
 * backslash-newlines, and perhaps an exponent after `e`; or an integer after 0x, 0b or 0o. */
bool num_parse(arith *ar, num *r, const char *text, size_t length, uint32_t base, digit_rule rule);

/* An integer after 0x, 0X, 0b or 0o. */
bool num_parse_prefixed(arith *ar, num *r, const char *text, size_t length);

/* The common case in base ten, which needs no memory. False, having done nothing, for any other. */
bool num_parse_decimal_word(num *r, const char *text, size_t length);

/* The first letter in such a literal that is too big to be a digit of the base, or '\0'. */
char num_stray_letter(const char *text, size_t length, uint32_t base);

#endif
