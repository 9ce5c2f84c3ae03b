#include "cli/powmod/numeral.h"

#include "base/ascii.h"
#include "base/excerpt.h"
#include "base/memory.h"

typedef struct numeral {
    text digits;
    uint32_t base;
    bool negative;
} numeral;

static numeral numeral_of(text field) {
    const bool negative = text_starts_with(field, "-");
    const text magnitude = text_after(field, negative || text_starts_with(field, "+"));
    const bool hex = text_starts_with(magnitude, "0x") || text_starts_with(magnitude, "0X");
    return (numeral){text_after(magnitude, hex ? 2 : 0), hex ? 16 : 10, negative};
}

bool numeral_is_hex(text field) {
    return numeral_of(field).base == 16;
}

static bool is_zero_fraction(text rest) {
    return rest.length > 1 && rest.bytes[0] == '.' &&
           count_digits(text_after(rest, 1), 1) == rest.length - 1;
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

static bool is_scientific(text rest) {
    if (text_starts_with(rest, "."))
        rest = text_after(rest, 1 + count_digits(text_after(rest, 1), 10));
    if (rest.length < 2 || !is_one_of(rest.bytes[0], "eE"))
        return false;
    rest = text_after(rest, is_one_of(rest.bytes[1], "+-") ? 2 : 1);
    return count_digits(rest, 10) == rest.length;
}

/* Why a numeral is no number, given how many good digits it starts with. */
static const char *advice_for(numeral n, size_t good) {
    const text rest = text_after(n.digits, good);
    if (n.base == 10 && good > 0 && is_scientific(rest))
        return "is in scientific notation; write out all its digits, or put 0x before hex";
    if (n.base == 10 && good > 0 && is_zero_fraction(rest))
        return "has a point that may group thousands; write a whole number in digits alone";
    for (size_t i = 0; i < sizeof near_misses / sizeof *near_misses; i++)
        if (text_starts_with(rest, near_misses[i].starts))
            return near_misses[i].advice;
    if (rest.length > 0 && count_digits(rest, 16) == rest.length)
        return "has hex digits; put 0x before it";
    return "is not a number; write decimal digits, or 0x and hex digits";
}

static bool refuse(fault *f, const char *role, text field, const char *advice) {
    return fault_raise(f, "the %s '%s' %s", role, excerpt_of(field).text, advice);
}

bool refuse_empty_cell(fault *f, const char *role) {
    return fault_raise(f, "the %s is an empty cell; fill it, or remove its column", role);
}

bool refuse_grouping(fault *f, const char *role, text number) {
    return refuse(f, role, number, GROUPING);
}

bool numeral_check(fault *f, const char *role, text field) {
    const numeral n = numeral_of(field);
    const size_t good = count_digits(n.digits, n.base);
    const text rest = text_after(n.digits, good);
    if (good > 0 && rest.length == 0)
        return true;
    if (field.length == 0)
        return refuse_empty_cell(f, role);
    if (text_has(field, '\0'))
        return fault_raise(f, "the line has a NUL byte; if the file is UTF-16, save it as UTF-8");
    if (good > 0 && n.base == 10 && is_zero_fraction(rest)) {
        /* 12.000 is twelve thousand in much of the world. */
        const bool may_be_grouped =
            good <= 3 && n.digits.bytes[0] != '0' && rest.length == strlen(".000");
        if (!may_be_grouped)
            return true;
    }
    return refuse(f, role, field, advice_for(n, good));
}

bool numeral_convert(arith *ar, big *r, digit_buffer *scratch, text field) {
    const numeral n = numeral_of(field);
    const char *const point = memchr(n.digits.bytes, '.', n.digits.length);
    const size_t count = point != NULL ? (size_t)(point - n.digits.bytes) : n.digits.length;
    if (!MEM_GROW(scratch->values, scratch->room, count))
        return fault_no_memory(&ar->fault);
    uint8_t *const values = scratch->values;
    for (size_t i = 0; i < count; i++)
        values[i] = digit_value(n.digits.bytes[i]);
    if (!big_from_digits(ar, r, values, count, n.base))
        return false;
    if (n.negative)
        big_negate(r);
    return true;
}
