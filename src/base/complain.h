/* Messages on standard error that have no place in a program. */
#ifndef BASE_COMPLAIN_H
#define BASE_COMPLAIN_H

#include <stdbool.h>
#include <stddef.h>

/* Prints `dotbc: error: MESSAGE`, with control characters made visible. Allocates nothing. */
void complain(const char *format, ...) __attribute__((cold, format(printf, 1, 2)));

/* The same with `PLACE:LINE` in place of `dotbc`. */
void complain_at(const char *place, size_t line, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

/* Flushes standard output. If any write to it has failed, says why and returns false; a reader
 * that has left gets no message. */
bool complain_unless_written(void);

#endif
