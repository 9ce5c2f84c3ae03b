#include "table/message.h"

#include "base/complain.h"
#include "table/lines.h"
#include "table/scan.h"

excerpt excerpt_of(text whole) {
    size_t shown = whole.length < LONGEST_EXCERPT ? whole.length : LONGEST_EXCERPT;
    while (shown > 0 && shown < whole.length && utf8_continues(whole.bytes[shown]))
        shown--;
    excerpt r = {""};
    for (size_t i = 0; i < shown; i++)
        r.text[i] = (char)(whole.bytes[i] != '\0' ? whole.bytes[i] : '?');
    if (shown < whole.length)
        memcpy(r.text + shown, "...", sizeof "...");
    return r;
}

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
