/* Messages on standard error. */
#ifndef BASE_COMPLAIN_H
#define BASE_COMPLAIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Prints `dotbc: error: MESSAGE`, with control characters made visible. Allocates nothing. */
void complain(const char *format, ...) __attribute__((cold, format(printf, 1, 2)));

/* The same with `PLACE:LINE` in place of `dotbc`. */
void complain_at(const char *place, size_t line, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

/* Flushes standard output. If any write to it has failed, says why and returns false; a reader
 * that has left gets no message. */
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

static inline bool utf8_continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

#endif
