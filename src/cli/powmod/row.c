#include "cli/powmod/row.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "table/lines.h"

static row_kind convert(arith *ar, row_reader *reader, big *numbers, const text *by_role) {
    for (size_t i = 0; i < ROW_FIELDS; i++)
        if (!numeral_convert(ar, &numbers[i], &reader->digits, by_role[i]))
            return ROW_FAULTY;
    if (numbers[ROW_EXPONENT].negative)
        fault_set(&ar->fault, FAULT_ERROR, "the exponent is negative; it must be 0 or more");
    else if (numbers[ROW_MODULUS].negative || numbers[ROW_MODULUS].size == 0)
        fault_set(&ar->fault, FAULT_ERROR, "the modulus must be 1 or more");
    else
        return ROW_NUMBERS;
    return ROW_FAULTY;
}

/* ---- A row of three fields ---- */

static bool check_three(fault *f, row_reader *reader, const fields *row, text line) {
    const char *names[ROW_FIELDS] = {0};
    for (size_t role = 0; role < ROW_FIELDS; role++)
        names[reader->layout.columns[role]] = role_names[role];
    if (starts_with_cell_error(line))
        return fault_raise(f, "the %s is a spreadsheet's error value; mend that cell", names[0]);
    for (size_t i = 0; i < row->count && i < ROW_FIELDS; i++)
        if (!numeral_check(f, names[i], row->content[i]))
            return false;
    if (row->count == ROW_FIELDS)
        return fields_check_columns(f, &reader->doubt, row, names);
    const char *const advice =
        row->count > ROW_FIELDS
            ? "; remove thousands separators and decimal commas, or name the columns in a header"
        : text_has(line, '#') ? " before a comment or a spreadsheet's error value"
                              : "";
    return fault_raise(f, "expected 3 numbers (%s %s %s) but found %zu%s", names[0], names[1],
                       names[2], row->count, advice);
}

static row_kind read_three(arith *ar, row_reader *reader, big *numbers, text line) {
    const fields row = fields_split(line, ANY_SEPARATOR);
    if (row.count == 0 && !starts_with_cell_error(line))
        return ROW_BLANK;
    if (!check_three(&ar->fault, reader, &row, line))
        return ROW_FAULTY;
    text by_role[ROW_FIELDS];
    for (size_t role = 0; role < ROW_FIELDS; role++)
        by_role[role] = row.content[reader->layout.columns[role]];
    return convert(ar, reader, numbers, by_role);
}

/* ---- A row under a header with other columns ---- */

static bool is_picked(const layout *l, size_t column) {
    return l->columns[0] == column || l->columns[1] == column || l->columns[2] == column;
}

/* Between blanks, the only surplus that shifts nothing is a comment, or text in the last column. */
static bool overflows(const layout *l, const cells *row, text line) {
    if (l->separator != SEPARATOR_BLANKS)
        return cells_overflow(row, line, l->separator, l->width);
    if (row->count <= l->width || text_starts_with(row->at[l->width].content, "#"))
        return false;
    return is_picked(l, l->width - 1) || count_digits(row->at[l->width - 1].content, 10) > 0;
}

static text without_comment(text last) {
    const char *const hash = memchr(last.bytes, '#', last.length);
    return hash != NULL && hash > last.bytes ? text_between(last.bytes, hash) : last;
}

/* As the 024 of 1,024. The cell is not the first. */
static bool looks_like_thousands(const cell *c) {
    const text lead = c[-1].content, group = c->content;
    return text_end(lead) + 1 == group.bytes && group.length == 3 && count_digits(group, 10) == 3 &&
           group.bytes[0] == '0' && lead.length >= 1 && lead.length <= 3 &&
           count_digits(lead, 10) == lead.length && lead.bytes[0] != '0';
}

static bool pick(fault *f, row_reader *reader, text *by_role, text line) {
    const layout *const l = &reader->layout;
    const cells *const row = &reader->cells;
    if (overflows(l, row, line))
        return fault_raise(f,
                           "the row has %zu cells, but the header has %zu; remove thousands "
                           "separators and decimal commas, and put text in quotes",
                           row->count, l->width);
    for (size_t role = 0; role < ROW_FIELDS; role++) {
        const size_t column = l->columns[role];
        if (column >= row->count)
            return fault_raise(f, "the %s is missing: the header has it in column %zu of %zu",
                               role_names[role], column + 1, l->width);
        const text field = row->at[column].content;
        by_role[role] = text_trimmed(column + 1 == row->count ? without_comment(field) : field);
        if (!numeral_check(f, role_names[role], by_role[role]))
            return false;
        if (l->separator == ',' && column > 0 && looks_like_thousands(&row->at[column]))
            reader->doubt = doubt_of_thousands;
    }
    if (l->separator == SEPARATOR_BLANKS && row->count < l->width)
        reader->doubt = "a short row is read as lacking its last cells, here and below; blanks "
                        "cannot show an empty cell, but commas can";
    return true;
}

static row_kind read_cells(arith *ar, row_reader *reader, big *numbers, text line) {
    const layout *const l = &reader->layout;
    const cells_status status = cells_split(&reader->cells, line, l->separator, l->width + 1);
    if (text_starts_with(text_trimmed(line), "#") && !starts_with_cell_error(line)) {
        if (l->separator != SEPARATOR_BLANKS && reader->cells.count == l->width && !is_picked(l, 0))
            reader->doubt = "a row that starts with # is read as a comment, here and below; if it "
                            "is data, put that cell in quotes";
        return ROW_BLANK;
    }
    if (status == CELLS_OPEN)
        return ROW_OPEN;
    if (status == CELLS_READY && reader->cells.filled == 0)
        return ROW_BLANK;
    text by_role[ROW_FIELDS];
    if (status == CELLS_NO_MEMORY)
        fault_no_memory(&ar->fault);
    else if (status == CELLS_STRAY_QUOTE)
        fault_set(&ar->fault, FAULT_ERROR, "%s", lines_trouble(LINE_UNCLOSED));
    else if (pick(&ar->fault, reader, by_role, line))
        return convert(ar, reader, numbers, by_role);
    return ROW_FAULTY;
}

/* ---- Any row ---- */

/* A spreadsheet's first column is often headed `#`. */
static bool starts_with_hash_cell(text line) {
    return line.length > 1 && line.bytes[0] == '#' && is_one_of(line.bytes[1], ",;");
}

/* numpy writes its header as a comment. It stays one, since a comment may also be a header that was
 * put aside. False if memory ran out. */
static bool doubt_comment(arith *ar, row_reader *reader, text comment) {
    layout named;
    const header_kind kind = header_read(&named, &reader->cells, comment);
    if (kind == HEADER_NAMED && named.width == ROW_FIELDS &&
        memcmp(named.columns, reader->layout.columns, sizeof named.columns) != 0)
        reader->doubt = "this comment names the columns in another order, which is not followed; "
                        "to make it a header, remove the #";
    return kind != HEADER_NO_MEMORY || fault_no_memory(&ar->fault);
}

row_kind row_read(arith *ar, row_reader *reader, big numbers[ROW_FIELDS], text line) {
    reader->doubt = NULL;
    const row_kind kind = reader->layout.separator == SEPARATOR_UNKNOWN
                              ? read_three(ar, reader, numbers, line)
                              : read_cells(ar, reader, numbers, line);
    if (kind == ROW_BLANK && text_starts_with(line, "#") && !starts_with_hash_cell(line))
        return doubt_comment(ar, reader, text_after(line, 1)) ? ROW_BLANK : ROW_FAULTY;
    if (kind == ROW_FAULTY ? ar->fault.kind != FAULT_ERROR : !starts_with_hash_cell(line))
        return kind;
    switch (header_read(&reader->offered, &reader->cells, line)) {
    case HEADER_NAMED:
        return ROW_NAMED_HEADER;
    case HEADER_POSITIONAL:
        return ROW_POSITIONAL_HEADER;
    case HEADER_UNCLEAR:
        return ROW_UNCLEAR_HEADER;
    case HEADER_NO_MEMORY:
        fault_no_memory(&ar->fault);
        return ROW_FAULTY;
    case HEADER_NONE:
        break;
    }
    return kind;
}

void row_reader_free(row_reader *reader) {
    cells_free(&reader->cells);
    mem_free(reader->digits.values);
}
