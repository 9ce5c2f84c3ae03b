#include "table/reader.h"

#include "base/ascii.h"
#include "base/excerpt.h"
#include "base/likely.h"
#include "base/memory.h"

#include <assert.h>
#include <stdio.h>

table *table_open(arith *ar, const table_source *source, const table_options *options,
                  const table_field *fields, size_t field_count) {
    table *const t = mem_zeroed(1, sizeof *t + field_count * sizeof *t->columns);
    if (t == NULL) {
        fault_no_memory(&ar->fault);
        return NULL;
    }
    t->ar = ar;
    t->source = *source;
    t->options = *options;
    t->fields = fields;
    t->field_count = field_count;
    t->lines.longest = (size_t)LONGEST_LINE_MIB << 20;
    t->fault_place.file = source->name;
    return t;
}

void table_close(table *t) {
    if (t == NULL)
        return;
    lines_free(&t->lines);
    cells_free(&t->row);
    mem_free(t->unquoted);
    mem_free(t);
}

/* ---- Rows ---- */

void reader_blame(table *t, const char *at) {
    t->fault_place = place_in_row(t->source.name, t->lines.number, t->line, at);
}

static RARE bool read_more(table *t) {
    size_t room, count;
    char *const space = lines_space(&t->lines, &room);
    if (space == NULL)
        return fault_no_memory(&t->ar->fault);
    if (!arith_poll(t->ar) || !t->source.read(t->source.context, space, room, &count))
        return false;
    lines_received(&t->lines, count);
    return true;
}

static inline bool fetch(table *t, line_status *status) {
    while ((*status = lines_next(&t->lines, &t->line)) == LINE_NONE && !t->lines.ended)
        if (!read_more(t))
            return false;
    return true;
}

static RARE bool refuse_line(table *t, line_status status, size_t offset) {
    reader_blame(t, t->line.bytes + offset);
    return fault_raise(&t->ar->fault, "%s", lines_trouble(status));
}

bool reader_next_line(table *t, bool *has_line) {
    line_status status;
    if (!fetch(t, &status))
        return false;
    *has_line = status == LINE_READY;
    return status != LINE_OVER_LIMIT || refuse_line(t, status, 0);
}

bool reader_split(table *t, separator between, size_t wanted) {
    cells_status split;
    while (UNLIKELY((split = cells_split(&t->row, t->line, between, wanted)) != CELLS_READY)) {
        if (split == CELLS_NO_MEMORY)
            return fault_no_memory(&t->ar->fault);
        const size_t quote = (size_t)(t->row.last_quote - t->line.bytes);
        line_status status = LINE_UNCLOSED;
        if (split == CELLS_OPEN) {
            lines_rejoin(&t->lines);
            if (!fetch(t, &status))
                return false;
        }
        if (status != LINE_READY)
            return refuse_line(t, status, quote);
    }
    return true;
}

static const char *start_of(const cell *c) {
    return c->content.bytes - c->is_quoted;
}

static RARE bool check_width(table *t) {
    if (!cells_overflow(&t->row, t->line, t->separator, t->width))
        return t->row.filled <= t->named_width || doubt_headless_cell(t);
    if (!reader_split(t, t->separator, t->width + 1))
        return false;
    reader_blame(t, start_of(&t->row.at[t->width]));
    return fault_raise(&t->ar->fault,
                       "this row has extra fields: %zu, where line %zu has %zu; put quotes around "
                       "a field that contains %s",
                       t->row.count, t->width_line, t->width,
                       t->separator == ',' ? "a comma" : "the separator");
}

static inline bool check_count(table *t) {
    if (t->separator != SEPARATOR_BLANKS)
        return LIKELY(t->row.count <= t->named_width) || check_width(t);
    return t->alignment.words == 0 || t->row.count == t->alignment.words || alignment_check(t);
}

/* Done for the whole row at once, so that table_text cannot fail. */
static RARE bool make_room_to_unquote(table *t) {
    return MEM_GROW(t->unquoted, t->unquoted_room, t->line.length) ||
           fault_no_memory(&t->ar->fault);
}

/* A quick look at the label's first letter. */
static inline void look_for_total(table *t) {
    const char initial = t->row.label.length > 0 ? ascii_lower(t->row.label.bytes[0]) : '\0';
    if (UNLIKELY(initial == 't' || initial == 's' || initial == 'g'))
        doubt_total(t);
}

bool table_next(table *t, bool *has_row) {
    t->row.last_quote = NULL;
    do {
        if (!(LIKELY(t->is_laid_out) ? reader_next_line(t, has_row) : reader_lay_out(t, has_row)))
            return false;
        if (!*has_row)
            return true;
        if (!reader_split(t, t->separator, t->cells_kept))
            return false;
    } while (UNLIKELY(t->row.filled == 0));
    look_for_total(t);
    return check_count(t) && (t->row.last_quote == NULL || make_room_to_unquote(t)) &&
           arith_poll(t->ar);
}

size_t table_line(const table *t) {
    return t->lines.number;
}

/* ---- Fields ---- */

/* NULL if the row is too short. */
static const cell *cell_of(const table *t, size_t index) {
    assert(index < t->field_count);
    return t->columns[index] < t->row.kept ? &t->row.at[t->columns[index]] : NULL;
}

bool table_number(table *t, size_t index, num *r, datum_kind *kind) {
    const cell *const c = cell_of(t, index);
    *kind = DATUM_EMPTY;
    if (c != NULL && UNLIKELY(!datum_read(t->ar, r, kind, c->content, t->options.marks))) {
        reader_blame(t, start_of(c));
        return false;
    }
    return true;
}

text table_text(table *t, size_t index) {
    const cell *const c = cell_of(t, index);
    if (c == NULL || !c->has_doubled_quotes)
        return c != NULL ? c->content : (text){"", 0};
    char *const bytes = t->unquoted + (c->content.bytes - t->line.bytes);
    size_t length = 0;
    for (size_t i = 0; i < c->content.length; i += c->content.bytes[i] == '"' ? 2 : 1)
        bytes[length++] = c->content.bytes[i];
    return (text){bytes, length};
}

excerpt table_field_name(const table_field *field) {
    excerpt r = excerpt_of(field->name);
    if (field->number > 0)
        snprintf(r.text, sizeof r.text, "%zu", field->number);
    return r;
}

/* A line of a log may have a comma or a semicolon in it, which is then taken for the separator. */
static const char *advice_on_separator(const table *t, text suspect) {
    if (t->options.separator != SEPARATOR_UNKNOWN || t->lines.number != t->width_line ||
        !text_has(suspect, ' '))
        return "";
    return t->separator == ',' ? "; it was split at commas, so for blanks give --separator=space"
           : t->separator == ';'
               ? "; it was split at semicolons, so for blanks give --separator=space"
               : "";
}

bool table_refuse(table *t, size_t index) {
    fault *const f = &t->ar->fault;
    const cell *const c = cell_of(t, index);
    const excerpt name = table_field_name(&t->fields[index]);
    reader_blame(t, c != NULL ? start_of(c) : text_end(t->line));
    if (c == NULL)
        return fault_raise(f, "$%s is missing: this row has only %zu field%s%s", name.text,
                           t->row.count, t->row.count == 1 ? "" : "s",
                           advice_on_separator(t, t->line));
    const excerpt shown = excerpt_of(table_text(t, index));
    const datum_kind kind = datum_kind_of(c->content, t->options.marks);
    assert(kind != DATUM_NUMBER);
    if (kind == DATUM_EMPTY)
        return fault_raise(f, "$%s is empty, where a number is needed", name.text);
    if (kind == DATUM_AMBIGUOUS)
        return fault_raise(f,
                           "$%s is '%s': give --decimal-point if commas group thousands, or "
                           "--decimal-comma if a comma starts the fraction",
                           name.text, shown.text);
    if (text_has(c->content, '\0'))
        return fault_raise(f, "$%s has a NUL byte; if the table is UTF-16, " UTF16_ADVICE,
                           name.text);
    const char *advice = datum_advice(c->content, t->options.marks);
    if (advice[0] == '\0' && is_digit(c->content.bytes[0]))
        advice = advice_on_separator(t, c->content);
    if (advice[0] == '\0' && t->lines.number == t->width_line)
        advice = "; if this row is a header, give --header or use its names";
    return fault_raise(f, "$%s is '%s', which is not a number%s", name.text, shown.text, advice);
}

void table_complain(const table *t) {
    place_error(t->fault_place, "%s%s", t->ar->fault.message, t->lists_names ? t->names_seen : "");
}
