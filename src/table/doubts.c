/* Warnings about a table that can be read, but perhaps not as the user means. */
#include "table/reader.h"

#include "base/excerpt.h"
#include "base/likely.h"

/* Lets earlier output go first, and gives the place of the present line. */
static table_place begin_warning(const table *t) {
    if (t->source.before_warning != NULL)
        t->source.before_warning(t->source.context);
    return (table_place){t->source.name, t->lines.number, 1};
}

void doubt_comma(const table *t, text number) {
    place_warning(begin_warning(t),
                  "'%s' was split at its comma; if it is one number, give --decimal-point or "
                  "--decimal-comma, and if not, --separator=,",
                  excerpt_of(number).text);
}

void doubt_space(const table *t) {
    place_warning(begin_warning(t),
                  "'%s' was split at its space; if it is one number, remove the space, and if not, "
                  "give --separator=space",
                  excerpt_of(t->line).text);
}

void doubt_alignment(const table *t) {
    place_warning(begin_warning(t),
                  "this row has %zu word%s but the header has %zu, so a name may stand for the "
                  "wrong column; use numbered fields, or separate the cells with tabs or commas",
                  t->row.count, t->row.count == 1 ? "" : "s", t->width);
}

void doubt_numeric_headings(const table *t) {
    for (size_t i = 0; i < t->field_count; i++) {
        if (t->fields[i].number <= t->row.count)
            continue;
        const excerpt number = table_field_name(&t->fields[i]);
        for (size_t column = 0; column < t->row.kept; column++) {
            if (text_is(t->row.at[column].content, number.text)) {
                place_warning(begin_warning(t),
                              "$%s counts columns; for the one under the heading %s, write $_%s",
                              number.text, number.text, number.text);
                return;
            }
        }
    }
}

/* A spreadsheet's row of totals reads like any other, and doubles a sum. A program that looks at
 * the label is trusted to pass over it. */
RARE void doubt_total(table *t) {
    const text label = t->row.label;
    const size_t column = t->row.label_column;
    if (t->has_warned_of_total || t->lines.number == t->width_line ||
        !(names_fit(label, "total") || names_fit(label, "totals") || names_fit(label, "subtotal") ||
          names_fit(label, "grand_total")))
        return;
    t->has_warned_of_total = true;
    for (size_t i = 0; i < t->field_count; i++)
        if (t->columns[i] == column)
            return;
    place_warning(begin_warning(t),
                  "the row '%s' counts as data; to leave it out, start with: if ($%zu == \"%s\") "
                  "continue",
                  excerpt_of(label).text, column + 1, excerpt_of(label).text);
}

/* A note may stand there, but a number may be the end of one that a comma has split. */
RARE bool doubt_headless_cell(table *t) {
    if (t->separator != ',')
        return true;
    if (!reader_split(t, t->separator, t->width))
        return false;
    if (datum_kind_of(t->row.at[t->row.filled - 1].content, t->options.marks) == DATUM_NUMBER) {
        t->named_width = t->width; /* so as to warn only once */
        place_warning(begin_warning(t), "this row has a number under no heading, so a comma may "
                                        "have split a field; put quotes around such a field");
    }
    return true;
}
