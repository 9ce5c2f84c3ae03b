/* Messages about a table. Nothing here allocates. */
#ifndef TABLE_MESSAGE_H
#define TABLE_MESSAGE_H

#include "base/text.h"

/* Lines and columns count from 1, and a 0 is left out of the message. */
typedef struct table_place {
    const char *file;
    size_t line, column;
} table_place;

/* The place of a byte in a row that starts on that line. Columns count characters. */
table_place place_in_row(const char *file, size_t line, text row, const char *at);

/* These write `FILE:LINE:COLUMN: LABEL: MESSAGE`. */
void place_error(table_place at, const char *format, ...)
    __attribute__((cold, format(printf, 2, 3)));
void place_warning(table_place at, const char *format, ...)
    __attribute__((cold, format(printf, 2, 3)));

#endif
