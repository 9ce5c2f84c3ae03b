#include "runtime/report.h"

#include "base/complain.h"

#include <string.h>

enum { SHOWN_BEFORE = 50, SHOWN_IN_ALL = 100 };

static const char INDENT[] = "    ", CLIPPED[] = "...";

/* A byte-order mark takes no column. */
static span visible_line(const reporter *r, span at, const source_line **line) {
    static const char mark[] = "\uFEFF";
    span extent;
    *line = source_line_at(r->text, at.start, &extent);
    if (at.start - extent.start >= strlen(mark) &&
        memcmp(r->text->text + extent.start, mark, strlen(mark)) == 0)
        extent.start += strlen(mark);
    return extent;
}

static void put_place(const reporter *r, span at) {
    const source_line *line;
    const size_t start = visible_line(r, at, &line).start;
    const size_t column = 1 + source_characters(r->text, (span){start, at.start});
    complain_visibly(line->file, strlen(line->file));
    fprintf(stderr, ":%zu:%zu: ", line->number, column);
}

static void put_excerpt(const reporter *r, span at, const char *colour) {
    const char *const bytes = r->text->text;
    const source_line *line;
    const span whole = visible_line(r, at, &line);
    span shown = whole;
    if (whole.end - whole.start > SHOWN_IN_ALL) {
        if (at.start - whole.start > SHOWN_BEFORE)
            shown.start = at.start - SHOWN_BEFORE;
        if (shown.end - shown.start > SHOWN_IN_ALL)
            shown.end = shown.start + SHOWN_IN_ALL;
        while (shown.start < at.start && utf8_continues(bytes[shown.start]))
            shown.start++;
        while (shown.end > at.start && utf8_continues(bytes[shown.end]))
            shown.end--;
    }
    const char *const lead = shown.start > whole.start ? CLIPPED : "";
    fprintf(stderr, "%s%s", INDENT, lead);
    complain_visibly(bytes + shown.start, shown.end - shown.start);
    fprintf(stderr, "%s\n%s%*s", shown.end < whole.end ? CLIPPED : "", INDENT, (int)strlen(lead),
            "");
    for (size_t i = shown.start; i < at.start; i++)
        if (!utf8_continues(bytes[i]))
            fputc(bytes[i] == '\t' ? '\t' : ' ', stderr);
    complain_in_colour(colour, "^");
    fputc('\n', stderr);
}

void report_error(reporter *r, span at, const char *format, ...) {
    r->errors++;
    printer_flush_quietly(r->out);
    put_place(r, at);
    COMPLAIN_WITH_LABEL(COLOUR_OF_ERRORS, "error:", format);
    put_excerpt(r, at, COLOUR_OF_ERRORS);
}

void report_warning(reporter *r, span at, const char *format, ...) {
    printer_flush_quietly(r->out);
    put_place(r, at);
    COMPLAIN_WITH_LABEL(COLOUR_OF_WARNINGS, "warning:", format);
    put_excerpt(r, at, COLOUR_OF_WARNINGS);
}

void report_note(reporter *r, span at, const char *format, ...) {
    put_place(r, at);
    COMPLAIN_WITH_LABEL(COLOUR_OF_NOTES, "note:", format);
}

void report_aside(const reporter *r, const char *label, const char *format, ...) {
    printer_flush_quietly(r->out);
    COMPLAIN_WITH_LABEL(COLOUR_OF_NOTES, label, format);
}

bool report_extension(reporter *r, span at, const char *feature) {
    if (r->strictness == REFUSE_EXTENSIONS)
        report_error(r, at, "POSIX bc does not allow %s", feature);
    else if (r->strictness == WARN_OF_EXTENSIONS)
        report_warning(r, at, "POSIX bc does not allow %s", feature);
    return r->strictness != REFUSE_EXTENSIONS;
}
