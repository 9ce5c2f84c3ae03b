/* Cuts a stream of bytes into lines, which end with LF, CRLF or CR, and drops a byte-order mark
 * from the start of any. It does no reading itself. */
#ifndef TABLE_LINES_H
#define TABLE_LINES_H

#include "base/text.h"

#include <stdbool.h>

enum { LONGEST_LINE_MIB = 256, LONGEST_QUOTE_MIB = 4 };

/* Starts as {.longest = N}. */
typedef struct lines {
    size_t longest; /* the most bytes in a line */
    size_t number;  /* of the latest line, from 1 */
    bool ended;

    char *bytes;
    size_t start, scanned, used, room; /* what is not yet given out lies from start to used */
    size_t next_feed, next_return;     /* no LF, or no CR, lies from scanned to here */
    size_t latest_start, latest_length;
    size_t inner_ends; /* line ends inside the latest line's quotes */
    bool after_return, skipping, rejoining, in_quotes;
} lines;

typedef enum line_status {
    LINE_READY,
    LINE_OVER_LIMIT, /* the rest of it will be skipped */
    LINE_UNCLOSED,   /* lines_rejoin found no closing quote, so this is the same line as before */
    LINE_NONE        /* more bytes are needed, unless the stream has ended */
} line_status;

/* Where the next bytes go, and how many fit; NULL if memory ran out. Earlier lines become invalid.
 */
char *lines_space(lines *in, size_t *room);

/* That many bytes were put there; 0 ends the stream. */
void lines_received(lines *in, size_t count);

line_status lines_next(lines *in, text *line);

/* Takes back the line just given, which ended inside double quotes. It will come again, with the
 * same number, joined to those that follow it as far as the one that closes the quotes. */
void lines_rejoin(lines *in);

/* Why a line of that status cannot be used, for LINE_OVER_LIMIT or LINE_UNCLOSED. */
const char *lines_trouble(line_status status);

/* Whether this, the latest line, is the first and starts with UTF-16's byte-order mark. */
bool lines_are_utf16(const lines *in, text line);
#define UTF16_ADVICE "save it as UTF-8, or pipe it through iconv -f UTF-16"

/* The line ends in the text. */
size_t lines_count_ends(text t);

void lines_free(lines *in);

#endif
