#include "cli/powmod/header.h"

#include "base/ascii.h"

#include <strings.h>

enum { NO_ROLE = ROW_FIELDS };

/* Whether the word is in a list that has a space after each, whatever its case. */
static bool is_among(text word, const char *list) {
    for (size_t length; (length = strcspn(list, " ")) > 0; list += length + 1)
        if (length == word.length && strncasecmp(word.bytes, list, length) == 0)
            return true;
    return false;
}

/* ---- Headers that name the roles ---- */

static size_t role_of_word(text word) {
    static const char *const words[ROW_FIELDS] = {"base bases ", "exponent exponents exp ",
                                                  "modulus moduli modulo mod "};
    size_t role = 0;
    while (role < NO_ROLE && !is_among(word, words[role]))
        role++;
    return role;
}

/* The role of `The modulus` or `publicExponent`. `base^exp mod m` speaks of several, and has none.
 */
static size_t role_mentioned(text name) {
    size_t role = NO_ROLE;
    while (name.length > 0) {
        size_t length = 1;
        while (length < name.length && is_letter(name.bytes[0]) && is_letter(name.bytes[length]) &&
               !(name.bytes[length - 1] >= 'a' && name.bytes[length] <= 'Z'))
            length++;
        const size_t here = role_of_word((text){name.bytes, length});
        if (here != NO_ROLE && role != NO_ROLE && here != role)
            return NO_ROLE;
        role = here != NO_ROLE ? here : role;
        name = text_after(name, length);
    }
    return role;
}

/* A bare `modulus` wins over `modulus bits`. */
static header_kind find_roles(size_t columns[ROW_FIELDS], const cell *names, size_t count) {
    uint32_t best[ROW_FIELDS] = {0};
    bool is_tied[ROW_FIELDS] = {0};
    for (size_t i = 0; i < count; i++) {
        const text name = text_trimmed(names[i].content);
        const size_t role = role_mentioned(name);
        const uint32_t rank = role_of_word(name) != NO_ROLE ? 2 : 1;
        if (role != NO_ROLE && rank >= best[role]) {
            is_tied[role] = rank == best[role];
            best[role] = rank;
            columns[role] = i;
        }
    }
    if (best[ROW_BASE] == 0 || best[ROW_EXPONENT] == 0 || best[ROW_MODULUS] == 0)
        return HEADER_NONE;
    return is_tied[ROW_BASE] || is_tied[ROW_EXPONENT] || is_tied[ROW_MODULUS] ? HEADER_UNCLEAR
                                                                              : HEADER_NAMED;
}

/* ---- Headers of three names ---- */

/* A letter of any script. In UTF-8, signs and full-width digits start with C2, E2 or EF. */
static bool starts_name(char c) {
    const uint8_t byte = (uint8_t)c;
    return is_letter(c) || c == '_' || (byte > 0xC2 && byte != 0xE2 && byte < 0xEF);
}

/* `a b c` are names, but `ff ab cd` are numbers that lack their 0x, and `NaN NaN NaN` are values
 * that are missing. */
static bool are_names(const fields *row) {
    static const char missing[] = "nan na n/a null nil none inf infinity undefined missing error "
                                  "true false ";
    if (row->count != ROW_FIELDS)
        return false;
    bool all_hex = true, all_single = true, all_same = true;
    size_t missing_count = 0;
    for (size_t i = 0; i < ROW_FIELDS; i++) {
        const text name = row->content[i];
        if (!starts_name(name.bytes[0]))
            return false;
        all_hex &= count_digits(name, 16) == name.length;
        all_single &= name.length == 1;
        all_same &= text_same(name, row->content[0]);
        missing_count += is_among(name, missing);
    }
    return (!all_hex || all_single) && !all_same && missing_count < 2;
}

/* The role that a name hints at: by a word, by its first three letters or by its only one. */
static size_t role_hinted(text name) {
    const size_t mentioned = role_mentioned(name), compared = name.length == 1 ? 1 : 3;
    for (size_t i = 0; mentioned == NO_ROLE && i < ROW_FIELDS; i++)
        if (name.length >= compared && strncasecmp(name.bytes, role_names[i], compared) == 0)
            return i;
    return mentioned;
}

/* One letter counts only if all the names are known, since `a b m` and `m e n` are in order. */
static bool are_in_order(const fields *names) {
    bool all_known = true, any_misplaced = false;
    for (size_t i = 0; i < ROW_FIELDS; i++) {
        const size_t role = role_hinted(names->content[i]);
        const bool misplaced = role != NO_ROLE && role != i;
        if (misplaced && names->content[i].length > 1)
            return false;
        all_known &= role != NO_ROLE;
        any_misplaced |= misplaced;
    }
    return !(all_known && any_misplaced);
}

static header_kind read_three_names(layout *r, const fields *names) {
    cell as_cells[ROW_FIELDS];
    for (size_t i = 0; i < ROW_FIELDS; i++)
        as_cells[i] = (cell){.content = names->content[i]};
    *r = USUAL_LAYOUT;
    if (find_roles(r->columns, as_cells, ROW_FIELDS) == HEADER_NAMED)
        return HEADER_NAMED;
    *r = USUAL_LAYOUT;
    return are_in_order(names) ? HEADER_POSITIONAL : HEADER_UNCLEAR;
}

/* An empty heading before a name is a column, which the rows will have too. Tabs say so only at the
 * start of the line, since elsewhere they may be alignment. */
static void allow_for_empty_headings(layout *r, const cells *names, separator between) {
    size_t places[ROW_FIELDS], count = 0;
    for (size_t i = 0; i < names->kept && count < ROW_FIELDS; i++)
        if (names->at[i].content.length > 0)
            places[count++] = i;
    if (count < ROW_FIELDS || places[2] == 2 || (between == '\t' && places[2] != places[0] + 2))
        return;
    r->separator = between;
    r->width = names->count;
    for (size_t i = 0; i < ROW_FIELDS; i++)
        r->columns[i] = places[r->columns[i]];
}

/* ---- Either ---- */

static header_kind read_wide(layout *r, cells *names, text line) {
    separator list[MOST_SEPARATORS];
    const size_t count = separators_of(list, line, true);
    for (size_t i = 0; i < count; i++) {
        const cells_status status = cells_split(names, line, list[i], MOST_COLUMNS);
        if (status == CELLS_NO_MEMORY)
            return HEADER_NO_MEMORY;
        *r = (layout){.separator = list[i], .width = names->count};
        const header_kind kind =
            status == CELLS_READY ? find_roles(r->columns, names->at, names->kept) : HEADER_NONE;
        if (kind != HEADER_NONE)
            return kind;
    }
    return HEADER_NONE;
}

header_kind header_read(layout *r, cells *scratch, text line) {
    if (text_has(line, '\0'))
        return HEADER_NONE;
    fields names = fields_split(line, ANY_SEPARATOR);
    if (!are_names(&names))
        names = fields_split(line, ANY_DELIMITER);
    if (!are_names(&names))
        return read_wide(r, scratch, line);

    const header_kind kind = read_three_names(r, &names);
    separator list[MOST_SEPARATORS];
    separators_of(list, line, true);
    const cells_status status = cells_split(scratch, line, list[0], MOST_COLUMNS);
    if (status == CELLS_READY)
        allow_for_empty_headings(r, scratch, list[0]);
    return status == CELLS_NO_MEMORY ? HEADER_NO_MEMORY : kind;
}
