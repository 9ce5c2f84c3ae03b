/* Cuts a stream of bytes into lines, which end with LF, CRLF or CR. It does no reading itself. */
#ifndef CLI_POWMOD_LINES_H
#define CLI_POWMOD_LINES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct byte_range {
    char *at;
    size_t length;
} byte_range;

/* Starts as {.longest = N}. */
typedef struct lines {
    size_t longest; /* the most bytes in a line */
    size_t number;  /* of the latest line, from 1 */
    bool ended;
    char *bytes;
    size_t start, scanned, used, room;
    bool after_return, skipping;
} lines;

typedef enum line_status {
    LINE_READY,
    LINE_OVER_LIMIT, /* the rest of it will be skipped */
    LINE_NONE        /* more bytes are needed, unless the stream has ended */
} line_status;

/* Where the next bytes go, or a NULL `at` if memory ran out. Earlier lines become invalid. */
byte_range lines_space(lines *in);

/* That many bytes were put there; 0 ends the stream. */
void lines_received(lines *in, size_t count);

line_status lines_next(lines *in, byte_range *line);
void lines_free(lines *in);

#endif
