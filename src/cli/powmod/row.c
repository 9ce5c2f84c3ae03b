#include "cli/powmod/row.h"

#include "base/complain.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { NOT_A_DIGIT = 16, LONGEST_QUOTE = 40 };

static const char *const field_names[ROW_FIELDS] = {"base", "exponent", "modulus"};

static bool is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c) != NULL;
}

static bool starts_with(byte_range t, const char *prefix) {
    const size_t length = strlen(prefix);
    return t.length >= length && memcmp(t.at, prefix, length) == 0;
}

static byte_range after(byte_range t, size_t count) {
    return (byte_range){t.at + count, t.length - count};
}

static uint8_t digit_value(char c) {
    const uint8_t decimal = (uint8_t)(c - '0'), letter = (uint8_t)((c | 0x20) - 'a');
    return decimal < 10 ? decimal : letter < 6 ? (uint8_t)(letter + 10) : NOT_A_DIGIT;
}

static size_t count_digits(byte_range t, uint32_t base) {
    size_t count = 0;
    while (count < t.length && digit_value(t.at[count]) < base)
        count++;
    return count;
}

/* ---- Fields ---- */

static const char SEPARATORS[] = " \t,;", CELL_SEPARATORS[] = "\t,;";

static byte_range trimmed(byte_range t) {
    while (t.length > 0 && t.at[0] == ' ')
        t = after(t, 1);
    while (t.length > 0 && t.at[t.length - 1] == ' ')
        t.length--;
    return t;
}

/* Takes the next field, without the quotes that a spreadsheet may have put around it. */
static byte_range take_field(byte_range *rest, const char *separators) {
    size_t length = 0;
    bool quoted = false;
    for (; length < rest->length; length++) {
        const char c = rest->at[length];
        if (digit_value(c) != NOT_A_DIGIT)
            continue;
        if (!quoted && (c == '#' || is_one_of(c, separators)))
            break;
        quoted ^= c == '"';
    }
    const byte_range field = trimmed((byte_range){rest->at, length});
    const bool more = length < rest->length && rest->at[length] != '#';
    *rest = after(*rest, more ? length + 1 : rest->length);
    if (field.length >= 2 && field.at[0] == '"' && field.at[field.length - 1] == '"')
        return trimmed((byte_range){field.at + 1, field.length - 2});
    return field;
}

/* Counts the fields that are not empty, and keeps the first few. */
static size_t split(byte_range *fields, byte_range line, const char *separators) {
    size_t count = 0;
    while (line.length > 0) {
        const byte_range field = take_field(&line, separators);
        if (count < ROW_FIELDS)
            fields[count] = field;
        count += field.length > 0;
    }
    return count;
}

/* ---- Headers ---- */

/* A letter of any script. In UTF-8, signs and full-width digits start with C2, E2 or EF. */
static bool starts_name(char c) {
    const uint8_t byte = (uint8_t)c;
    return (uint8_t)((byte | 0x20) - 'a') < 26 || byte == '_' ||
           (byte > 0xC2 && byte != 0xE2 && byte < 0xEF);
}

/* `a b c` are names, but `ff ab cd` are numbers that lack their 0x. */
static bool are_names(byte_range *fields, byte_range line, const char *separators) {
    if (split(fields, line, separators) != ROW_FIELDS || memchr(line.at, '\0', line.length) != NULL)
        return false;
    bool all_hex = true, all_single = true;
    for (size_t i = 0; i < ROW_FIELDS; i++) {
        if (!starts_name(fields[i].at[0]))
            return false;
        all_hex &= count_digits(fields[i], 16) == fields[i].length;
        all_single &= fields[i].length == 1;
    }
    return !all_hex || all_single;
}

static bool is_header(byte_range *names, byte_range line) {
    return are_names(names, line, SEPARATORS) || are_names(names, line, CELL_SEPARATORS);
}

/* The column that a name stands for, by its first three letters or its only one; or ROW_FIELDS. */
static size_t column_named(byte_range name) {
    const size_t compared = name.length == 1 ? 1 : 3;
    for (size_t i = 0; i < ROW_FIELDS; i++)
        if (name.length >= compared && strncasecmp(name.at, field_names[i], compared) == 0)
            return i;
    return ROW_FIELDS;
}

/* One letter counts only if all the names are known, since `a b m` and `m e n` are in order. */
static bool are_in_order(const byte_range *names) {
    bool all_known = true, any_misplaced = false;
    for (size_t i = 0; i < ROW_FIELDS; i++) {
        const size_t column = column_named(names[i]);
        const bool misplaced = column != ROW_FIELDS && column != i;
        if (misplaced && names[i].length > 1)
            return false;
        all_known &= column != ROW_FIELDS;
        any_misplaced |= misplaced;
    }
    return !(all_known && any_misplaced);
}

/* A spreadsheet's error value looks like a comment, but stands where a row's base should be. In any
 * language it is capitals and signs, such as #WERT! or #####, and two cells follow it. */
static bool starts_with_cell_error(byte_range line) {
    static const char *const english[] = {"#N/A",   "#DIV/0!", "#VALUE!", "#REF!",
                                          "#NAME?", "#NUM!",   "#NULL!"};
    for (size_t i = 0; i < sizeof english / sizeof *english; i++)
        if (starts_with(line, english[i]))
            return true;
    if (!starts_with(line, "#") || line.length < 2 || isdigit((uint8_t)line.at[1]))
        return false;
    size_t end = 1;
    while (end < line.length && (isupper((uint8_t)line.at[end]) || !isascii(line.at[end]) ||
                                 is_one_of(line.at[end], "#/!?_0")))
        end++;
    if (end < 3 || end == line.length || !is_one_of(line.at[end], CELL_SEPARATORS))
        return false;
    const byte_range rest = after(line, end + 1);
    byte_range cells[ROW_FIELDS];
    return starts_with(rest, "#") ||
           (split(cells, rest, SEPARATORS) == 2 && isdigit((uint8_t)cells[0].at[0]));
}

/* ---- Numbers ---- */

typedef struct numeral {
    byte_range digits;
    uint32_t base;
    bool negative;
} numeral;

static numeral numeral_of(byte_range field) {
    const bool negative = starts_with(field, "-");
    const byte_range magnitude = after(field, negative || starts_with(field, "+"));
    const bool hex = starts_with(magnitude, "0x") || starts_with(magnitude, "0X");
    return (numeral){after(magnitude, hex ? 2 : 0), hex ? 16 : 10, negative};
}

#define GROUPING "has a thousands separator or decimal comma; write a whole number in digits alone"
#define EXPRESSION "is an expression; work it out with dotbc first"
#define ODD_SPACE "has a no-break space or a thin one; delete it, or use a plain space"

static const struct near_miss {
    const char *starts, *advice;
} near_misses[] = {
    {"\u2212", "has a Unicode minus; use the ASCII -"},
    {"\u2013", "has a dash for a minus; use the ASCII -"},
    {"\u00A0", ODD_SPACE},
    {"\u202F", ODD_SPACE},
    {"\u2009", ODD_SPACE},
    {"\u200B", "has a zero-width space; delete it"},
    {"\u201C", "has curly quotes; delete them"},
    {"\u2018", "has curly quotes; delete them"},
    {"\xEF\xBC", "has full-width characters; use ASCII digits"},
    {"\"", "has an unmatched quote; delete it"},
    {".", "has a point; write a whole number in digits alone"},
    {",", GROUPING},
    {" ", GROUPING},
    {"_", GROUPING},
    {"'", "has an apostrophe; write a whole number in digits alone"},
    {"\u2019", GROUPING},
    {"^", EXPRESSION},
    {"*", EXPRESSION},
    {"\u00D7", EXPRESSION},
    {"\\", "is wrapped; put it on one line (BC_LINE_LENGTH=0 stops bc from wrapping)"},
    {"|", "has a bar; separate numbers with spaces, tabs, commas or semicolons"},
};

static bool is_scientific(byte_range rest) {
    if (starts_with(rest, "."))
        rest = after(rest, 1 + count_digits(after(rest, 1), 10));
    if (rest.length < 2 || !is_one_of(rest.at[0], "eE"))
        return false;
    rest = after(rest, is_one_of(rest.at[1], "+-") ? 2 : 1);
    return count_digits(rest, 10) == rest.length;
}

/* Why a numeral is no number, given how many good digits it starts with. */
static const char *advice_for(numeral n, size_t good) {
    const byte_range rest = after(n.digits, good);
    if (n.base == 10 && good > 0 && is_scientific(rest))
        return "is in scientific notation; write out all its digits, or put 0x before hex";
    for (size_t i = 0; i < sizeof near_misses / sizeof *near_misses; i++)
        if (starts_with(rest, near_misses[i].starts))
            return near_misses[i].advice;
    if (rest.length > 0 && count_digits(rest, 16) == rest.length)
        return "has hex digits; put 0x before it";
    return "is not a number; write decimal digits, or 0x and hex digits";
}

static bool refuse(arith *ar, size_t index, byte_range field, const char *advice) {
    size_t shown = field.length < LONGEST_QUOTE ? field.length : LONGEST_QUOTE;
    while (shown > 0 && shown < field.length && utf8_continues(field.at[shown]))
        shown--;
    return fault_raise(&ar->fault, "the %s '%.*s%s' %s", field_names[index], (int)shown, field.at,
                       shown < field.length ? "..." : "", advice);
}

static bool check_numeral(arith *ar, size_t index, byte_range field) {
    const numeral n = numeral_of(field);
    const size_t good = count_digits(n.digits, n.base);
    return (good > 0 && good == n.digits.length) || refuse(ar, index, field, advice_for(n, good));
}

static bool convert(arith *ar, big *r, byte_range field) {
    const numeral n = numeral_of(field);
    uint8_t *values = (uint8_t *)n.digits.at;
    for (size_t i = 0; i < n.digits.length; i++)
        values[i] = digit_value(n.digits.at[i]);
    if (!big_from_digits(ar, r, values, n.digits.length, n.base))
        return false;
    if (n.negative)
        big_negate(r);
    return true;
}

/* `1,000 7` has three fields, but nobody means its 000 as one. */
static bool check_grouping(arith *ar, const byte_range *fields) {
    for (size_t i = 1; i < ROW_FIELDS; i++) {
        const byte_range before = fields[i - 1], group = fields[i];
        const char gap = group.at[-1], other_gap = fields[ROW_FIELDS - i].at[-1];
        if (group.length == 3 && group.at[0] == '0' && count_digits(group, 10) == 3 &&
            before.at + before.length + 1 == group.at && is_one_of(gap, ", ") && gap != other_gap)
            return refuse(ar, i - 1, (byte_range){before.at, before.length + 4}, GROUPING);
    }
    return true;
}

/* Passing over the empty cell of `3,2,,7` would take a fourth column for the modulus. */
static bool check_no_empty_cell(arith *ar, byte_range line, const byte_range *fields) {
    const char *gap = line.at;
    for (size_t i = 0; i < ROW_FIELDS; i++) {
        size_t cell_ends = 0;
        for (; gap < fields[i].at; gap++)
            cell_ends += is_one_of(*gap, ",;");
        if (cell_ends > 1)
            return fault_raise(&ar->fault, "the %s is an empty cell; fill it, or remove its column",
                               field_names[i]);
        gap += fields[i].length;
    }
    return true;
}

static bool check_fields(arith *ar, byte_range line, const byte_range *fields, size_t count) {
    for (size_t i = 0; i < count && i < ROW_FIELDS; i++) {
        if (memchr(fields[i].at, '\0', fields[i].length) != NULL)
            return fault_raise(&ar->fault, "the line has a NUL byte; if the file is UTF-16, "
                                           "save it as UTF-8");
        if (!check_numeral(ar, i, fields[i]))
            return false;
    }
    if (count != ROW_FIELDS)
        return fault_raise(
            &ar->fault, "expected 3 numbers (base exponent modulus) but found %zu%s", count,
            count > ROW_FIELDS ? "; remove other columns, thousands separators and decimal commas"
            : memchr(line.at, '#', line.length) != NULL
                ? " before a comment or a spreadsheet's error value"
                : "");
    return check_no_empty_cell(ar, line, fields) && check_grouping(ar, fields);
}

static bool convert_fields(arith *ar, big *numbers, const byte_range *fields) {
    for (size_t i = 0; i < ROW_FIELDS; i++)
        if (!convert(ar, &numbers[i], fields[i]))
            return false;
    if (numbers[ROW_EXPONENT].negative)
        return fault_raise(&ar->fault, "the exponent is negative; it must be 0 or more");
    if (numbers[ROW_MODULUS].negative || numbers[ROW_MODULUS].size == 0)
        return fault_raise(&ar->fault, "the modulus must be 1 or more");
    return true;
}

static row_kind faulty(arith *ar, const char *cause) {
    fault_set(&ar->fault, FAULT_ERROR, "%s", cause);
    return ROW_FAULTY;
}

row_kind row_read(arith *ar, big numbers[ROW_FIELDS], byte_range line, bool may_be_header) {
    static const char byte_order_mark[] = "\uFEFF";
    if (starts_with(line, byte_order_mark))
        line = after(line, strlen(byte_order_mark));
    byte_range fields[ROW_FIELDS] = {0}, names[ROW_FIELDS] = {0};
    const size_t count = split(fields, line, SEPARATORS);
    if (starts_with_cell_error(line))
        return faulty(ar, "the base is a spreadsheet's error value; mend that cell");
    if (count == 0)
        return ROW_BLANK;
    if (starts_name(fields[0].at[0]) && is_header(names, line)) {
        if (!may_be_header)
            return faulty(ar, "a header must be the first row; put # before it or the rows above");
        return are_in_order(names) ? ROW_NAMES : ROW_NAMES_OUT_OF_ORDER;
    }
    return check_fields(ar, line, fields, count) && convert_fields(ar, numbers, fields)
               ? ROW_NUMBERS
               : ROW_FAULTY;
}

bool row_starts_utf16(byte_range line) {
    return starts_with(line, "\xFF\xFE") || starts_with(line, "\xFE\xFF");
}
