/* The top of a table: its title, its header, its separator and the columns of the fields in use. */
#include "table/reader.h"

#include "base/ascii.h"
#include "base/excerpt.h"

/* At any separator, since the table's may not be known yet. */
static bool is_empty_row(const table *t) {
    for (text rest = t->line; rest.length > 0; rest = text_after(rest, 1)) {
        if (text_starts_with(rest, "\"\"") && !text_starts_with(rest, "\"\"\""))
            rest = text_after(rest, 1);
        else if (!is_one_of(rest.bytes[0], " \t,;") &&
                 (t->separator == SEPARATOR_UNKNOWN || (uint8_t)rest.bytes[0] != t->separator))
            return false;
    }
    return true;
}

/* Excel's `sep=;` may stand in quotes, or be padded with empty cells. */
static bool takes_separator_line(table *t) {
    const text line = text_after(t->line, text_starts_with(t->line, "\""));
    const size_t at = strlen("sep=");
    if (line.length <= at || !(text_starts_with(line, "sep=") || text_starts_with(line, "SEP=")))
        return false;
    for (size_t i = at + 1; i < line.length; i++)
        if (!is_one_of(line.bytes[i], " \t,;\""))
            return false;
    const char name[] = {line.bytes[at], '\0'};
    return t->separator != SEPARATOR_UNKNOWN || separator_named(&t->separator, name);
}

static bool next_filled_line(table *t, bool *has_line) {
    do {
        if (!reader_next_line(t, has_line))
            return false;
        if (*has_line && lines_are_utf16(&t->lines, t->line))
            return fault_raise(&t->ar->fault, "the table is UTF-16; " UTF16_ADVICE);
    } while (*has_line && (is_empty_row(t) || (t->width == 0 && takes_separator_line(t))));
    return true;
}

static bool is_delimiter(separator between) {
    return between != SEPARATOR_BLANKS && between != SEPARATOR_NONE;
}

static size_t candidates(const table *t, separator list[MOST_SEPARATORS]) {
    list[0] = t->separator;
    return t->separator != SEPARATOR_UNKNOWN
               ? 1
               : separators_of(list, t->line, t->options.marks != MARKS_DECIMAL_COMMA);
}

static bool uses_later_fields(const table *t) {
    for (size_t i = 0; i < t->field_count; i++)
        if (t->fields[i].number > 1)
            return true;
    return false;
}

/* The present row, split at that separator, sets the width. Returns the separator to go on with: a
 * header of one word shows none, so the blanks in the rows below it separate nothing. */
static separator measure(table *t, separator between, bool is_header) {
    t->width = t->row.count;
    t->named_width = is_header ? t->row.filled : t->width;
    t->width_line = t->lines.number;
    const bool is_lone =
        is_header && t->width == 1 && t->separator == SEPARATOR_UNKNOWN && !uses_later_fields(t);
    return is_lone && between == SEPARATOR_BLANKS ? SEPARATOR_NONE : between;
}

/* ---- With numbered fields only ---- */

/* If every comma in the line is inside a word that reads as a number, gives the first such word.
 * A line of one word counts only if no later field is used. */
static bool has_commas_only_in_numbers(const table *t, datum_marks marks, text *first) {
    *first = (text){0};
    size_t word_count = 0;
    for (text rest = text_trimmed(t->line); rest.length > 0; word_count++) {
        text word = {rest.bytes, 0};
        while (word.length < rest.length && !is_blank(rest.bytes[word.length]))
            word.length++;
        rest = text_trimmed(text_after(rest, word.length));
        if (!text_has(word, ','))
            continue;
        const datum_kind kind = datum_kind_of(word, marks);
        if (kind != DATUM_NUMBER && kind != DATUM_AMBIGUOUS)
            return false;
        *first = first->length > 0 ? *first : word;
    }
    return t->field_count > 0 && (word_count > 1 || !uses_later_fields(t));
}

/* For a first row with commas, such as `1,234.50` or `rent 1,234.50`. */
static separator judge_commas(const table *t) {
    text number;
    if (t->options.marks == MARKS_DECIMAL_POINT &&
        has_commas_only_in_numbers(t, MARKS_DECIMAL_POINT, &number))
        return SEPARATOR_BLANKS;
    if (has_commas_only_in_numbers(t, MARKS_UNSETTLED, &number))
        doubt_comma(t, number);
    return ',';
}

/* As in `1 234,50`. */
static bool may_group_by_spaces(const table *t) {
    const text line = text_trimmed(t->line);
    const text digits = text_after(line, is_one_of(line.bytes[0], "+-"));
    const size_t lead = count_digits(digits, 10);
    return t->options.marks == MARKS_DECIMAL_COMMA && t->field_count > 0 && !uses_later_fields(t) &&
           lead >= 1 && lead <= 3 && text_starts_with(text_after(digits, lead), " ") &&
           count_digits(text_after(digits, lead + 1), 10) == 3;
}

static bool lay_out_by_first_row(table *t, bool *has_line) {
    if (!next_filled_line(t, has_line))
        return false;
    if (!*has_line)
        return true;
    separator list[MOST_SEPARATORS];
    candidates(t, list);
    const bool is_header = t->options.has_header;
    const bool is_guess = t->separator == SEPARATOR_UNKNOWN && !is_header;
    if (is_guess && list[0] == ',')
        list[0] = judge_commas(t);
    else if (is_guess && list[0] == SEPARATOR_BLANKS && may_group_by_spaces(t))
        doubt_space(t);
    if (!reader_split(t, list[0], MOST_COLUMNS))
        return false;
    doubt_numeric_headings(t);
    t->separator = measure(t, list[0], is_header);
    return !is_header || reader_next_line(t, has_line);
}

/* ---- With named fields ---- */

typedef struct header_search {
    size_t names_used;
    /* Of the header, once one is found. */
    separator separator;
    size_t filled;
    /* Of the row that has come nearest, for the message if none has every name. */
    size_t best_names, best_width, lacking;
    table_place best_place;
} header_search;

/* Counts the names in use that the row has, and gives the index of the first that it lacks. */
static size_t count_names(const table *t, size_t *lacking) {
    size_t count = 0;
    for (size_t i = t->field_count; i-- > 0;) {
        if (t->fields[i].number > 0)
            continue;
        if (names_find(&t->row, t->fields[i].name).found)
            count++;
        else
            *lacking = i;
    }
    return count;
}

static size_t count_numbers(const table *t) {
    size_t count = 0;
    for (size_t i = 0; i < t->row.kept; i++)
        count += datum_kind_of(t->row.at[i].content, t->options.marks) == DATUM_NUMBER;
    return count;
}

/* The likeliest header has the most names in use, and then the most cells. A title has many words,
 * so blanks count for less than delimiters, and a row that is half numbers for nothing. */
static void note_near_header(table *t, header_search *s, separator between, size_t names,
                             size_t lacking) {
    const bool is_first = s->best_place.line == 0;
    const size_t width = between == SEPARATOR_BLANKS ? 1 : t->row.filled;
    if (!is_first && names <= s->best_names &&
        (names < s->best_names || width <= s->best_width || 2 * count_numbers(t) >= width))
        return;
    s->best_names = names;
    s->best_width = width;
    s->lacking = lacking;
    s->best_place = (table_place){t->source.name, t->lines.number, 0};
    names_list(t->names_seen, &t->row);
}

/* A title may have a stray quote, so a row is joined to the next lines only if it is delimited. */
static bool split_header(table *t, separator between, bool *is_whole) {
    const cells_status status = cells_split(&t->row, t->line, between, MOST_COLUMNS);
    *is_whole = status == CELLS_READY;
    if (status == CELLS_NO_MEMORY)
        return fault_no_memory(&t->ar->fault);
    if (status != CELLS_OPEN || between == SEPARATOR_NONE)
        return true;
    *is_whole = true;
    return reader_split(t, between, MOST_COLUMNS);
}

/* Sets *between to a separator at which the present line has every name in use, and leaves it split
 * there; or else to SEPARATOR_UNKNOWN. */
static bool try_as_header(table *t, header_search *s, separator *between) {
    separator list[MOST_SEPARATORS];
    const size_t count = candidates(t, list);
    *between = SEPARATOR_UNKNOWN;
    for (size_t i = 0; i < count && *between == SEPARATOR_UNKNOWN; i++) {
        bool is_whole;
        size_t lacking = 0;
        if (!split_header(t, list[i], &is_whole))
            return false;
        const size_t names = is_whole ? count_names(t, &lacking) : 0;
        if (names == s->names_used)
            *between = list[i];
        else if (is_whole)
            note_near_header(t, s, list[i], names, lacking);
    }
    return true;
}

static bool adopt_header(table *t, header_search *s, separator between) {
    for (size_t i = 0; i < t->field_count; i++) {
        if (t->fields[i].number > 0)
            continue;
        const name_search found = names_find(&t->row, t->fields[i].name);
        t->columns[i] = found.column;
        if (found.rival > 0) {
            reader_blame(t, t->row.at[found.rival].content.bytes);
            return fault_raise(&t->ar->fault, "two columns are named $%s; write $%zu or $%zu",
                               excerpt_of(t->fields[i].name).text, found.column + 1,
                               found.rival + 1);
        }
    }
    doubt_numeric_headings(t);
    alignment_note_header(t);
    s->filled = t->row.filled;
    s->separator = measure(t, between, true);
    return true;
}

static bool refuse_names(table *t, const header_search *s) {
    fault *const f = &t->ar->fault;
    if (s->best_place.line == 0)
        return fault_raise(f, "the table is empty, so it has no header to name its columns");
    t->fault_place = s->best_place;
    t->lists_names = true;
    const bool may_need_commas =
        t->options.marks == MARKS_DECIMAL_COMMA && t->separator == SEPARATOR_UNKNOWN;
    return fault_raise(f, "no header has $%s%s; the names here are ",
                       excerpt_of(t->fields[s->lacking].name).text,
                       may_need_commas && s->best_width == 1
                           ? " (with --decimal-comma, only --separator=, splits at commas)"
                           : "");
}

/* The title `Price list` has the name $price. So a row that looks like a title gives way to the
 * next, if that has every name too, no number, and another shape. */
static bool displaces(const table *t, const header_search *s, separator between) {
    if (count_numbers(t) > 0)
        return false;
    if (is_delimiter(between))
        return !is_delimiter(s->separator) || t->row.filled > s->filled;
    return s->filled > 1 && t->row.filled != s->filled;
}

static bool lay_out_by_names(table *t, size_t names_used, bool *has_line) {
    header_search s = {.names_used = names_used};
    while (true) {
        separator between = SEPARATOR_UNKNOWN;
        if (!next_filled_line(t, has_line))
            return false;
        const bool may_be_title = s.filled <= 1 || s.separator == SEPARATOR_BLANKS;
        if (*has_line && may_be_title && !try_as_header(t, &s, &between))
            return false;
        if (between != SEPARATOR_UNKNOWN && (s.filled == 0 || displaces(t, &s, between))) {
            if (!adopt_header(t, &s, between))
                return false;
        } else if (s.separator != SEPARATOR_UNKNOWN) {
            break;
        } else if (!*has_line) {
            return refuse_names(t, &s);
        }
    }
    t->separator = s.separator;
    return !*has_line || t->separator != SEPARATOR_BLANKS || alignment_settle(t);
}

bool reader_lay_out(table *t, bool *has_line) {
    size_t names_used = 0;
    for (size_t i = 0; i < t->field_count; i++) {
        if (t->fields[i].number > 0)
            t->columns[i] = t->fields[i].number - 1;
        else
            names_used++;
    }
    t->separator = t->options.separator;
    if (!(names_used > 0 ? lay_out_by_names(t, names_used, has_line)
                         : lay_out_by_first_row(t, has_line)))
        return false;
    for (size_t i = 0; i < t->field_count; i++)
        if (t->columns[i] >= t->cells_kept)
            t->cells_kept = t->columns[i] + 1;
    t->is_laid_out = true;
    return true;
}
