#include "table/datum.h"

#include "base/ascii.h"
#include "base/likely.h"
#include "base/memory.h"
#include "decimal/literal.h"

enum { DIGITS_IN_A_WORD = 18, BYTES_ON_STACK = 128 };

/* ---- Recognising. Each take_ function moves past what it accepts. ---- */

static bool take(text *rest, char wanted) {
    const bool found = rest->length > 0 && rest->bytes[0] == wanted;
    *rest = text_after(*rest, found);
    return found;
}

static bool take_sign(text *rest) {
    return take(rest, '-') || take(rest, '+');
}

static bool take_digits(text *rest, uint32_t base) {
    size_t end = count_digits(*rest, base);
    while (end > 0 && end + 1 < rest->length && rest->bytes[end] == '_' &&
           digit_value(rest->bytes[end + 1]) < base)
        end += 1 + count_digits(text_after(*rest, end + 1), base);
    *rest = text_after(*rest, end);
    return end > 0;
}

/* One to three digits, and then at least one group of three. */
static bool take_thousands(text *rest, char mark) {
    const size_t lead = count_digits(*rest, 10);
    if (lead == 0 || lead > 3 || rest->bytes[0] == '0')
        return false;
    size_t end = lead;
    while (end < rest->length && rest->bytes[end] == mark &&
           count_digits(text_after(*rest, end + 1), 10) == 3)
        end += 4;
    if (end > lead)
        *rest = text_after(*rest, end);
    return end > lead;
}

static uint32_t prefixed_base(text magnitude) {
    if (magnitude.length < 2 || magnitude.bytes[0] != '0')
        return 0;
    const char letter = ascii_lower(magnitude.bytes[1]);
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

static char point_of(datum_marks marks) {
    return marks == MARKS_DECIMAL_COMMA ? ',' : '.';
}

/* For marks that are settled. */
static bool is_number(text rest, datum_marks marks) {
    take_sign(&rest);
    const uint32_t base = prefixed_base(rest);
    if (base != 0) {
        rest = text_after(rest, 2);
        return take_digits(&rest, base) && rest.length == 0;
    }
    const char grouping = marks == MARKS_DECIMAL_COMMA ? '.' : ',';
    const bool has_whole =
        (marks != MARKS_NO_COMMAS && take_thousands(&rest, grouping)) || take_digits(&rest, 10);
    const bool has_point = take(&rest, point_of(marks));
    const bool has_fraction = has_point && take_digits(&rest, 10);
    /* `5.` is a number, but `5,` is the start of a list. */
    if (!has_fraction && (!has_whole || (has_point && marks == MARKS_DECIMAL_COMMA)))
        return false;
    if (take(&rest, 'e') || take(&rest, 'E')) {
        take_sign(&rest);
        if (!take_digits(&rest, 10))
            return false;
    }
    return rest.length == 0;
}

datum_kind datum_kind_of(text datum, datum_marks marks) {
    datum = text_trimmed(datum);
    if (datum.length == 0)
        return DATUM_EMPTY;
    if (marks != MARKS_UNSETTLED)
        return is_number(datum, marks) ? DATUM_NUMBER : DATUM_TEXT;
    if (text_has(datum, ',') && is_number(datum, MARKS_DECIMAL_COMMA))
        return DATUM_AMBIGUOUS;
    return is_number(datum, MARKS_DECIMAL_POINT) ? DATUM_NUMBER : DATUM_TEXT;
}

/* ---- Converting ---- */

/* The usual datum: perhaps a minus, and then a few digits with perhaps a point. */
static bool read_word(num *r, text datum, char point) {
    const bool negative = take(&datum, '-');
    if (datum.length == 0 || datum.length > DIGITS_IN_A_WORD)
        return false;
    int64_t word = 0;
    size_t places = 0;
    for (size_t i = 0; i < datum.length; i++) {
        if (LIKELY(is_digit(datum.bytes[i])))
            word = word * 10 + (datum.bytes[i] - '0');
        else if (datum.bytes[i] == point && places == 0 && i + 1 < datum.length)
            places = datum.length - i - 1;
        else
            return false;
    }
    num_set_word(r, negative ? -word : word, (uint32_t)places);
    return true;
}

/* Spells the magnitude as a program would, and reads that. */
static bool convert(arith *ar, num *r, text number, char point) {
    const bool negative = number.bytes[0] == '-';
    take_sign(&number);
    char nearby[BYTES_ON_STACK] = "";
    char *const literal = number.length <= sizeof nearby ? nearby : mem_alloc(number.length);
    if (literal == NULL)
        return fault_no_memory(&ar->fault);
    size_t length = 0;
    for (size_t i = 0; i < number.length; i++) {
        const char c = number.bytes[i];
        if (c == point)
            literal[length++] = '.';
        else if (c != '.' && c != ',' && c != '_' && c != '+')
            literal[length++] = ascii_lower(c);
    }
    const bool ok = num_parse(ar, r, literal, length, 10, DIGITS_AS_DATA) &&
                    (!negative || num_negate(ar, r, r));
    if (literal != nearby)
        mem_free(literal);
    return ok;
}

static RARE bool read_any(arith *ar, num *r, datum_kind *kind, text datum, datum_marks marks) {
    *kind = datum_kind_of(datum, marks);
    return *kind != DATUM_NUMBER || convert(ar, r, text_trimmed(datum), point_of(marks));
}

bool datum_read(arith *ar, num *r, datum_kind *kind, text datum, datum_marks marks) {
    *kind = DATUM_NUMBER;
    return LIKELY(read_word(r, datum, point_of(marks))) || read_any(ar, r, kind, datum, marks);
}

/* ---- Near misses ---- */

#define CURRENCY "; remove the currency sign"
#define GROUPING "; remove what stands between its digits"
#define ODD_SPACE "; remove the no-break or thin space"

static const struct near_miss {
    const char *found, *advice;
} near_misses[] = {
    {"\u2212", "; use the ASCII - for a minus"},
    {"\u2013", "; use the ASCII - for a minus"},
    {"$", CURRENCY},
    {"\u20AC", CURRENCY},
    {"\u00A3", CURRENCY},
    {"\u00A5", CURRENCY},
    {"%", "; remove the percent sign"},
    {"(", "; write a negative number with a minus"},
    {"\u00A0", ODD_SPACE},
    {"\u202F", ODD_SPACE},
    {"\u2009", ODD_SPACE},
    {"\u200B", "; remove the zero-width space"},
    {"'", "; remove the apostrophe"},
    {"\u2019", GROUPING},
};

static const char *advice_on_marks(datum_marks marks) {
    return marks == MARKS_NO_COMMAS       ? "; write it with a decimal point and no commas"
           : marks == MARKS_DECIMAL_COMMA ? "; with --decimal-comma, a point only groups thousands"
           : marks == MARKS_DECIMAL_POINT ? "; with --decimal-point, a comma only groups thousands"
                                          : "; if its points group thousands, give --decimal-comma";
}

const char *datum_advice(text datum, datum_marks marks) {
    datum = text_trimmed(datum);
    if (is_number(datum, MARKS_DECIMAL_POINT) || is_number(datum, MARKS_DECIMAL_COMMA))
        return advice_on_marks(marks);
    text rest = datum;
    take_sign(&rest);
    while (take_digits(&rest, 10) || take(&rest, '.') || take(&rest, ','))
        continue;
    if (take(&rest, ' ') && count_digits(rest, 10) == 3)
        return GROUPING;
    for (size_t i = 0; i < sizeof near_misses / sizeof *near_misses; i++)
        if (text_starts_with(rest, near_misses[i].found))
            return near_misses[i].advice;
    return "";
}
