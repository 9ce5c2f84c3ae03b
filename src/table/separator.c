#include "table/separator.h"

#include "base/ascii.h"
#include "table/cells.h"

bool separator_named(separator *r, const char *name) {
    if (strcmp(name, "tab") == 0 || strcmp(name, "\\t") == 0)
        *r = '\t';
    else if (strcmp(name, "space") == 0 || strcmp(name, "blank") == 0)
        *r = SEPARATOR_BLANKS;
    else if (strlen(name) == 1 && !is_one_of(name[0], "\"\r\n"))
        *r = (uint8_t)name[0];
    else
        return false;
    return true;
}

/* With no separator known yet, a quote opens a cell after any that there could be. */
static bool has_outside_quotes(text line, char wanted) {
    const char *const end = text_end(line);
    for (const char *at = line.bytes; at < end; at++) {
        if (*at == wanted)
            return true;
        if (*at == '"' && (at == line.bytes || is_one_of(at[-1], " \t;,"))) {
            at = closing_quote(at, end);
            if (at == NULL)
                break;
        }
    }
    return false;
}

size_t separators_of(separator list[MOST_SEPARATORS], text line, bool comma_separates) {
    const text inner = text_trimmed(line);
    const bool semicolons = has_outside_quotes(inner, ';');
    const bool commas = comma_separates && has_outside_quotes(inner, ',');
    /* Beside semicolons or commas, a tab at either end of the line is only padding. */
    const bool tabs = has_outside_quotes(semicolons || commas ? inner : line, '\t');
    size_t count = 0;
    if (tabs)
        list[count++] = '\t';
    if (semicolons)
        list[count++] = ';';
    if (commas)
        list[count++] = ',';
    if (!semicolons && !commas)
        list[count++] = SEPARATOR_BLANKS;
    if (count == 1 && list[0] == SEPARATOR_BLANKS)
        list[count++] = SEPARATOR_NONE;
    return count;
}
