#include "table/names.h"

#include "base/ascii.h"

#include <stdio.h>

typedef enum fit { FITS_NOT, FITS_BUT_FOR_BREAKS, FITS_BY_NAME, FITS_AS_SPELT } fit;

/* Takes the next letter or digit, in lower case, and tells whether it skipped anything on the way.
 * At the end it gives 0. */
static char take_character(text *rest, bool *after_break) {
    for (*after_break = false; rest->length > 0; *after_break = true) {
        const char c = rest->bytes[0];
        *rest = text_after(*rest, 1);
        if (is_letter(c) || is_digit(c))
            return ascii_lower(c);
    }
    return '\0';
}

static fit fit_of(text heading, text name) {
    if (text_same(heading, name))
        return FITS_AS_SPELT;
    fit best = FITS_BY_NAME;
    for (bool is_first = true;; is_first = false) {
        bool heading_breaks, name_breaks;
        const char c = take_character(&heading, &heading_breaks);
        if (c != take_character(&name, &name_breaks))
            return FITS_NOT;
        if (c == '\0')
            return is_first ? FITS_NOT : best;
        if (!is_first && heading_breaks != name_breaks)
            best = FITS_BUT_FOR_BREAKS;
    }
}

bool names_fit(text heading, const char *name) {
    return fit_of(heading, (text){name, strlen(name)}) != FITS_NOT;
}

name_search names_find(const cells *header, text name) {
    name_search r = {0};
    fit best = FITS_NOT;
    for (size_t i = 0; i < header->kept; i++) {
        const fit here = fit_of(header->at[i].content, name);
        if (here > best) {
            best = here;
            r = (name_search){true, i, 0};
        } else if (here == best && r.found && r.rival == 0) {
            r.rival = i;
        }
    }
    return r;
}

enum { LONGEST_NAME = 100 };

static void spell(char name[LONGEST_NAME], text heading, size_t column) {
    size_t length = 0;
    bool after_break;
    for (char c; length + 2 < LONGEST_NAME && (c = take_character(&heading, &after_break)) != 0;) {
        if (length > 0 ? after_break : is_digit(c))
            name[length++] = '_';
        name[length++] = c;
    }
    name[length] = '\0';
    if (length == 0)
        snprintf(name, LONGEST_NAME, "%zu", column + 1);
}

void names_list(char list[LONGEST_NAME_LIST], const cells *header) {
    size_t length = 0;
    list[0] = '\0';
    for (size_t i = 0; i < header->kept && i < header->filled; i++) {
        char name[LONGEST_NAME];
        spell(name, header->at[i].content, i);
        if (length + strlen(name) + sizeof ", $, ..." > LONGEST_NAME_LIST) {
            memcpy(list + length, ", ...", sizeof ", ...");
            return;
        }
        length += (size_t)snprintf(list + length, LONGEST_NAME_LIST - length, "%s$%s",
                                   i > 0 ? ", " : "", name);
    }
}
