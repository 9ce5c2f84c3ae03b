#include "cli/powmod/fields.h"

#include "base/ascii.h"
#include "cli/powmod/numeral.h"

#include <assert.h>

const char *const role_names[ROW_FIELDS] = {"base", "exponent", "modulus"};

const char doubt_of_thousands[] = "what may be a thousands separator is read as the end of a "
                                  "number, here and below; write each number in digits alone";

/* ---- Splitting ---- */

static size_t field_length(text rest, const char *separators) {
    size_t length = 0;
    for (bool quoted = false; length < rest.length; length++) {
        const char c = rest.bytes[length];
        if (digit_value(c) != NOT_A_DIGIT)
            continue;
        if (!quoted && (c == '#' || is_one_of(c, separators)))
            break;
        quoted ^= c == '"';
    }
    return length;
}

static text unquoted(text field) {
    const bool is_quoted = field.length >= 2 && field.bytes[0] == '"' && text_end(field)[-1] == '"';
    return is_quoted ? text_trimmed((text){field.bytes + 1, field.length - 2}) : field;
}

fields fields_split(text line, const char *separators) {
    fields r = {0};
    const char *gap = line.bytes;
    while (true) {
        const size_t length = field_length(line, separators);
        const text field = text_trimmed((text){line.bytes, length}), content = unquoted(field);
        if (content.length > 0 && r.count++ < ROW_FIELDS) {
            r.content[r.count - 1] = content;
            r.gap[r.count - 1] = text_between(gap, field.bytes);
            gap = text_end(field);
        }
        if (length == line.length || line.bytes[length] == '#') {
            r.gap[ROW_FIELDS] = text_between(gap, line.bytes + length);
            return r;
        }
        line = text_after(line, length + 1);
    }
}

/* ---- Shifted columns ---- */

static size_t count_of(text gap, const char *set) {
    size_t count = 0;
    for (size_t i = 0; i < gap.length; i++)
        count += is_one_of(gap.bytes[i], set);
    return count;
}

/* Whether field i starts with decimal digits, and only that mark parts it from those before. */
static bool is_joined(const fields *row, size_t i, char mark) {
    const text before = row->content[i - 1], after = row->content[i];
    return text_end(before) + 1 == after.bytes && after.bytes[-1] == mark &&
           is_digit(after.bytes[0]) && !numeral_is_hex(before) && !numeral_is_hex(after);
}

static bool is_three_digits(text field) {
    return count_digits(field, 10) == 3;
}

/* Whether fields i - 1 and i read as one number, with that mark between its thousands. */
static bool is_grouped(const fields *row, size_t i, char mark) {
    const text before = row->content[i - 1];
    const text lead = text_after(before, !is_digit(before.bytes[0]));
    return is_joined(row, i, mark) && is_three_digits(row->content[i]) && lead.length <= 3 &&
           count_digits(lead, 10) == lead.length;
}

/* As in `5 65537,1000003`: too many digits follow it for thousands, or for a usual fraction. */
static bool is_stray_comma(const fields *row, size_t i) {
    const text other = row->gap[ROW_FIELDS - i];
    return is_joined(row, i, ',') && count_of(other, " ") == other.length &&
           count_digits(row->content[i], 10) > 3;
}

/* Whether the gap before field i is inside a number, since the row is separated in another way. */
static bool splits_a_number(const fields *row, size_t i) {
    const text other = row->gap[ROW_FIELDS - i], end = row->gap[ROW_FIELDS],
               field = row->content[i];
    const char mark = field.bytes[-1];
    if (!is_one_of(mark, ", ") || !is_joined(row, i, mark))
        return false;
    if (mark == ',' && !text_has(other, ',') && !is_stray_comma(row, i))
        return true; /* 2,5;10 */
    if (is_three_digits(field) && field.bytes[0] == '0' &&
        row->content[ROW_FIELDS - i].bytes[-1] != mark)
        return true; /* 1,000, 7 */
    if (is_grouped(row, i, ' ') && count_of(other, ",;") > 0)
        return true; /* 2;1 234 */
    return is_grouped(row, 1, mark) && is_grouped(row, 2, mark) &&
           count_of(end, mark == ',' ? ";" : ",;") > 1; /* 1,234,567;; */
}

/* Three digits that may be a number, or the thousands of the one before. */
static bool may_split_a_number(const fields *row, size_t i) {
    const text field = row->content[i], other = row->gap[ROW_FIELDS - i];
    const bool zeros_are_odd = field.bytes[0] == '0' && row->content[i - 1].bytes[0] != '0';
    if (is_grouped(row, i, ','))
        return zeros_are_odd || other.length > 1;
    return is_grouped(row, i, ' ') &&
           ((zeros_are_odd && text_starts_with(field, "000")) ||
            (text_has(other, '\t') && text_has(row->gap[ROW_FIELDS], '\t')));
}

static bool may_have_empty_cell(const fields *row) {
    const size_t first = count_of(row->gap[1], "\t"), second = count_of(row->gap[2], "\t");
    if (count_of(row->gap[1], ",;") > 0 && count_of(row->gap[2], ",;") > 0)
        return false;
    return first > 1 || second > 1 || (first > 0 && second > 0 && text_has(row->gap[0], '\t'));
}

bool fields_check_columns(fault *f, const char **doubt, const fields *row,
                          const char *const names[ROW_FIELDS]) {
    assert(row->count == ROW_FIELDS);
    for (size_t i = 0; i < ROW_FIELDS; i++)
        if (count_of(row->gap[i], ",;") > (i > 0) || text_has(row->gap[i], '"'))
            return refuse_empty_cell(f, names[i]);
    for (size_t i = 1; i < ROW_FIELDS; i++) {
        if (splits_a_number(row, i))
            return refuse_grouping(
                f, names[i - 1],
                text_between(row->content[i - 1].bytes, text_end(row->content[i])));
        if (may_split_a_number(row, i))
            *doubt = doubt_of_thousands;
        if (is_stray_comma(row, i))
            *doubt = "what may be a decimal comma is read as the end of a number, here and below; "
                     "separate all three numbers in the same way";
    }
    if (may_have_empty_cell(row))
        *doubt = "an extra tab is read as alignment, here and below; if it is an empty cell, add a "
                 "header that names every column";
    return true;
}

/* In any language an error value is capitals and signs, such as #WERT! or #####, and two cells
 * follow it. */
bool starts_with_cell_error(text line) {
    static const char *const english[] = {"#N/A",   "#DIV/0!", "#VALUE!", "#REF!",
                                          "#NAME?", "#NUM!",   "#NULL!"};
    if (!text_starts_with(line, "#") || line.length < 2 || is_digit(line.bytes[1]))
        return false;
    for (size_t i = 0; i < sizeof english / sizeof *english; i++)
        if (text_starts_with(line, english[i]))
            return true;
    size_t end = 1;
    while (end < line.length && ((uint8_t)line.bytes[end] >= 0x80 ||
                                 is_one_of(line.bytes[end], "ABCDEFGHIJKLMNOPQRSTUVWXYZ#/!?_0")))
        end++;
    if (end < 3 || end == line.length || !is_one_of(line.bytes[end], ANY_DELIMITER))
        return false;
    const text rest = text_after(line, end + 1);
    const fields others = fields_split(rest, ANY_SEPARATOR);
    return text_starts_with(rest, "#") ||
           (others.count == 2 && is_digit(others.content[0].bytes[0]));
}
