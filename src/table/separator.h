/* What stands between the cells of a row. */
#ifndef TABLE_SEPARATOR_H
#define TABLE_SEPARATOR_H

#include "base/text.h"

#include <stdbool.h>
#include <stdint.h>

/* A byte, which is a delimiter, or one of these. */
typedef int32_t separator;
enum {
    SEPARATOR_UNKNOWN = 0,
    SEPARATOR_BLANKS = ' ', /* a run of spaces and tabs, so no cell is empty without quotes */
    SEPARATOR_NONE = '\n'   /* the line is one cell */
};

/* Reads what a user calls a separator: one character, `\t`, `tab`, `space` or `blank`. */
bool separator_named(separator *r, const char *name);

enum { MOST_SEPARATORS = 4 };

/* Lists those that the line may have been written with, the likeliest first, and returns their
 * count, which is at least 1. */
size_t separators_of(separator list[MOST_SEPARATORS], text line, bool comma_separates);

#endif
