/* Turns lines of text into units: the statements that bc compiles, and then runs, together. */
#ifndef PARSER_PARSER_H
#define PARSER_PARSER_H

#include "parser/tree.h"

typedef struct parser parser;

/* Longer lines, backslash continuations included, are beyond the scanner. */
#define MAX_LINE_BYTES ((size_t)1 << 30)
#define LINE_TOO_LONG "a line is too long: the limit is 1 GiB"

typedef struct parser_options {
    void *listener;
    void (*error)(void *listener, span at, const char *cause);
    void (*warning)(void *listener, span at, const char *cause);
    /* Told of each use of what POSIX lacks; false spoils the unit. NULL allows everything. */
    bool (*extension)(void *listener, span at, const char *feature);
    /* Keywords to be read as plain names. */
    const char *const *plain_names;
    size_t plain_name_count;
    bool is_exact;         /* -x */
    bool has_fields;       /* --each */
    const uint32_t *ibase; /* under -x it decides whether 1E+3 is a sum */
} parser_options;

typedef enum parse_outcome {
    PARSE_NEEDS_LINE,
    PARSE_UNIT,     /* the statements, perhaps none, of which the last may be a NODE_DEFINE */
    PARSE_DROPPED,  /* a unit had an error, which the listener was told */
    PARSE_NOT_TEXT, /* the same, and the rest of this file will be no better */
    PARSE_QUIT,     /* these three act as soon as they are read */
    PARSE_LIMITS,
    PARSE_WARRANTY
} parse_outcome;

/* The parser keeps `text`, which starts empty, up to date. NULL if memory ran out. */
parser *parser_new(source *text, const parser_options *options);
void parser_free(parser *p);

/* For when parser_next needs a line. False if memory ran out. */
bool parser_add_line(parser *p, const char *file, size_t number, const char *bytes, size_t length);

/* A unit stays valid until the next call of any of these functions. */
parse_outcome parser_next(parser *p, const node **unit);

/* Says that a file has ended; call parser_next again until it needs a line. An open string or
 * comment is an error, and so, unless `more_follows`, is an open statement. */
void parser_end_file(parser *p, bool more_follows);

/* While this is set, the text is the program of --each: a loop's body, whose braces are not the
 * user's. */
void parser_set_in_each(parser *p, bool is_in_each);

bool parser_is_mid_unit(const parser *p);

/* Drops the unit in hand and the rest of its line. */
void parser_abandon(parser *p);

/* A NODE_LONG leaves the rest of its expression as text. A new parser, with the same source and
 * options, gives that in parts: expressions that begin with a NODE_SO_FAR. Both fail only if memory
 * runs out. */
bool parser_start_rest(parser *p, span rest);
const node *parser_next_part(parser *p, bool *is_last);

/* The reserved words; NULL past the last. */
const char *parser_keyword(size_t index, bool *is_posix);

#endif
