/* Cuts a line into cells. A cell that starts with a double quote runs to the one that closes it,
 * and inside it two stand for one. Any other quote is an ordinary character.
 * libcsv cannot split at blanks or say where a cell is, and is too slow to keep ahead of mawk. */
#ifndef TABLE_CELLS_H
#define TABLE_CELLS_H

#include "table/separator.h"

/* Of a header, only so many are looked at. */
enum { MOST_COLUMNS = 1 << 16 };

typedef struct cell {
    text content; /* without its quotes, or the blanks outside them */
    bool is_quoted, has_doubled_quotes;
} cell;

/* {0} is empty. */
typedef struct cells {
    cell *at; /* only the first `kept` */
    size_t kept, room;
    size_t count;
    size_t filled; /* the count without the empty ones at the end */
    text label;    /* the first cell that starts with a letter; empty if none does */
    size_t label_column;
    const char *last_quote; /* that opened a cell */
} cells;

typedef enum cells_status {
    CELLS_READY,
    CELLS_OPEN,        /* the line ends inside `last_quote`: see lines_rejoin */
    CELLS_STRAY_QUOTE, /* `last_quote` took in other lines, and then did not end a cell */
    CELLS_NO_MEMORY
} cells_status;

/* Counts all the cells, and keeps at most `wanted`, which point into the line. */
cells_status cells_split(cells *r, text line, separator between, size_t wanted);

/* Whether a delimited line, already split, has more cells than the table's `width`. Empty ones at
 * the end are padding, unless a comma inside a number may have pushed them there. */
bool cells_overflow(const cells *row, text line, separator between, size_t width);

void cells_free(cells *c);

/* The quote that closes the one at `open`, or NULL. */
static inline const char *closing_quote(const char *open, const char *end) {
    for (const char *at = open + 1;; at += 2) {
        at = memchr(at, '"', (size_t)(end - at));
        if (at == NULL || at + 1 == end || at[1] != '"')
            return at;
    }
}

#endif
