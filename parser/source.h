/* The program text that is still needed: that of the defined functions, and that of the statement
 * in hand. Tokens, trees and bytecode point into it by spans. */
#ifndef PARSER_SOURCE_H
#define PARSER_SOURCE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct span {
    size_t start, end;
} span;

typedef struct source_line {
    const char *file; /* borrowed */
    size_t number;
    size_t start;
} source_line;

/* {0} is empty. */
typedef struct source {
    char *text;
    size_t length, room;
    source_line *lines;
    size_t line_count, line_room;
    size_t kept_lines;
    size_t *characters_through; /* up to the end of each whole block of the text */
    size_t block_room;
} source;

/* Adds one line, and ends it with a plain newline whether it had LF, CRLF or nothing. */
bool source_append(source *s, const char *file, size_t number, const char *bytes, size_t length);

/* Everything so far will stay. */
void source_keep(source *s);

/* Drops what came after the last source_keep. */
void source_forget(source *s);

/* The line that holds an offset, and in *extent its bytes, less the newline. */
const source_line *source_line_at(const source *s, size_t offset, span *extent);

/* The UTF-8 characters in a stretch of any length, counted in constant time. */
size_t source_characters(const source *s, span stretch);

void source_free(source *s);

#endif
