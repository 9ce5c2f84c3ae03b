#include "table/message.h"

#include "base/ascii.h"
#include "base/complain.h"
#include "table/lines.h"

table_place place_in_row(const char *file, size_t line, text row, const char *at) {
    size_t column = 1;
    for (const char *before = at; before > row.bytes && !is_one_of(before[-1], "\r\n"); before--)
        column += !utf8_continues(before[-1]);
    return (table_place){file, line + lines_count_ends(text_between(row.bytes, at)), column};
}

static void put_place(table_place at) {
    complain_visibly(at.file, strlen(at.file));
    if (at.line > 0)
        fprintf(stderr, ":%zu", at.line);
    if (at.column > 0)
        fprintf(stderr, ":%zu", at.column);
    fputs(": ", stderr);
}

void place_error(table_place at, const char *format, ...) {
    put_place(at);
    COMPLAIN_WITH_LABEL(COLOUR_OF_ERRORS, "error:", format);
}

void place_warning(table_place at, const char *format, ...) {
    put_place(at);
    COMPLAIN_WITH_LABEL(COLOUR_OF_WARNINGS, "warning:", format);
}
