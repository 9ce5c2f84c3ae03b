/* Messages on standard error. */
#ifndef BASE_COMPLAIN_H
#define BASE_COMPLAIN_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Prints `dotbc: error: MESSAGE`, with control characters made visible. Allocates nothing. */
void complain(const char *format, ...) __attribute__((cold, format(printf, 1, 2)));

/* The same with `warning`. */
void complain_mildly(const char *format, ...) __attribute__((cold, format(printf, 1, 2)));

/* Says why the output could not be written, unless its reader has simply left. */
void complain_of_write(int error);

/* Flushes standard output. If any write to it has failed, complains and returns false. */
bool complain_unless_written(void);

/* ---- Pieces, for messages with a layout of their own ---- */

#define COLOUR_OF_ERRORS "1;31"
#define COLOUR_OF_WARNINGS "1;35"
#define COLOUR_OF_NOTES "1;36"

/* The colour is used only on a terminal, and not if NO_COLOR is set. */
void complain_in_colour(const char *colour, const char *words);

/* Writes a user's text so that it cannot command the terminal: a control character becomes its
 * picture, and a stray byte the replacement character. */
void complain_visibly(const char *bytes, size_t length);

/* Writes `LABEL MESSAGE` and a newline. */
void complain_with_label(const char *colour, const char *label, const char *format,
                         va_list arguments);

/* The same, inside a function whose last named parameter is `format`. */
#define COMPLAIN_WITH_LABEL(colour, label, format)             \
    do {                                                       \
        va_list arguments;                                     \
        va_start(arguments, format);                           \
        complain_with_label(colour, label, format, arguments); \
        va_end(arguments);                                     \
    } while (0)

#endif
