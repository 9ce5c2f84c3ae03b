/* Between blanks, the nth word of the header names the nth word of a row. An empty cell, or one
 * with a space in it, would put names over the wrong columns; only where the words stand can show
 * that. */
#include "table/reader.h"

#include "base/ascii.h"
#include "base/likely.h"

static extent extent_of(const table *t, size_t column) {
    const text content = t->row.at[column].content;
    return (extent){place_in_row(NULL, 0, t->line, content.bytes).column,
                    place_in_row(NULL, 0, t->line, text_end(content)).column};
}

void alignment_note_header(table *t) {
    size_t last_used = 0;
    for (size_t i = 0; i < t->field_count; i++)
        if (t->fields[i].number == 0 && t->columns[i] > last_used)
            last_used = t->columns[i];
    t->alignment = (alignment){.starts_with_hash = text_is(t->row.at[0].content, "#"),
                               .starts_with_quote = t->row.at[0].is_quoted,
                               .last_used = last_used,
                               .first_name = extent_of(t, 0),
                               .last_used_name = extent_of(t, last_used)};
}

/* Rows with a label that has no heading: `Mem: 16 4`, or the row names of R and pandas. */
static bool has_row_labels(const table *t) {
    const alignment *const a = &t->alignment;
    const cell *const first = &t->row.at[0];
    return t->row.count == t->width + 1 && first->content.length > 0 &&
           (text_end(first->content)[-1] == ':' || (a->starts_with_quote && first->is_quoted) ||
            (extent_of(t, 0).end <= a->first_name.start &&
             extent_of(t, 1).end == a->first_name.end));
}

/* A surplus of words further to the right, as from `ps` and `df`, shifts no name in use. */
static bool stands_under_its_name(const table *t) {
    const alignment *const a = &t->alignment;
    if (a->last_used >= t->row.count)
        return true; /* the field is missing, which is an error of its own */
    const extent word = extent_of(t, a->last_used);
    return word.start < a->last_used_name.end && a->last_used_name.start < word.end;
}

static void warn(table *t) {
    doubt_alignment(t);
    t->alignment.words = 0;
}

/* A header that is a comment, `# x y`, and rows with labels each move the names by one column. */
bool alignment_settle(table *t) {
    alignment *const a = &t->alignment;
    if (!reader_split(t, SEPARATOR_BLANKS, t->width + 1))
        return false;
    const bool is_comment = a->starts_with_hash && t->row.count < t->width;
    const bool has_label = has_row_labels(t);
    a->words = t->width + has_label - is_comment;
    if (!is_comment && t->row.count != a->words && !stands_under_its_name(t))
        warn(t);
    a->last_used = a->last_used + has_label - is_comment;
    for (size_t i = 0; i < t->field_count; i++)
        if (t->fields[i].number == 0)
            t->columns[i] = t->columns[i] + has_label - is_comment;
    return true;
}

/* In a padded table, an empty cell leaves the word for a name further right than that name. */
static bool may_follow_empty_cell(const table *t) {
    const alignment *const a = &t->alignment;
    if (a->last_used >= t->row.count)
        return false;
    const extent word = extent_of(t, a->last_used);
    const size_t previous_end = a->last_used > 0 ? extent_of(t, a->last_used - 1).end : 1;
    return word.start >= a->last_used_name.end && word.start > previous_end + 1;
}

/* Surplus words are harmless as free text in the last column, which a number there belies. */
static bool may_follow_spaced_cell(const table *t) {
    const text last = t->row.at[t->alignment.words - 1].content;
    return datum_kind_of(last, t->options.marks) == DATUM_NUMBER;
}

RARE bool alignment_check(table *t) {
    const size_t words = t->alignment.words;
    if (!reader_split(t, SEPARATOR_BLANKS, words > t->cells_kept ? words : t->cells_kept))
        return false;
    if (t->row.count > words ? may_follow_spaced_cell(t) : may_follow_empty_cell(t))
        warn(t);
    return true;
}
