#include "runtime/exact_literal.h"

#include "decimal/literal.h"
#include "runtime/arithmetic.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

typedef struct pieces {
    text whole, fraction, exponent, unit;
    bool is_exponent_negative;
} pieces;

static uint32_t digit_value(char c) {
    return isdigit((uint8_t)c)   ? (uint32_t)(c - '0')
           : isupper((uint8_t)c) ? (uint32_t)(c - 'A' + 10)
                                 : UINT32_MAX;
}

static text take(text *rest, size_t length) {
    const text taken = {rest->bytes, length};
    *rest = (text){rest->bytes + length, rest->length - length};
    return taken;
}

static bool take_mark(text *rest, const char *marks) {
    const bool found = rest->length > 0 && strchr(marks, rest->bytes[0]) != NULL;
    take(rest, found);
    return found;
}

/* With the underscores and backslash-newlines among them. */
static text take_digits(text *rest, uint32_t base) {
    size_t length = 0;
    while (length < rest->length && (digit_value(rest->bytes[length]) < base ||
                                     strchr("_\\\n", rest->bytes[length]) != NULL))
        length++;
    return take(rest, length);
}

static pieces split(text rest, uint32_t base) {
    pieces p = {.whole = take_digits(&rest, base)};
    const bool starts_as_number = p.whole.length > 0 || rest.bytes[0] == '.';
    if (take_mark(&rest, "."))
        p.fraction = take_digits(&rest, base);
    p.unit = rest;
    if (starts_as_number && take_mark(&rest, "eE")) {
        p.is_exponent_negative = rest.length > 0 && rest.bytes[0] == '-';
        take_mark(&rest, "+-");
        p.exponent = take_digits(&rest, base);
    }
    if (p.exponent.length > 0)
        p.unit = rest;
    return p;
}

/* The multiplier that k, MB, Gi or TiB stands for; 0 for anything else. */
static int64_t size_of(text unit) {
    static const char letters[] = "KMGTP";
    const char *const letter = strchr(letters, toupper((uint8_t)take(&unit, 1).bytes[0]));
    const int64_t step = take_mark(&unit, "i") ? 1024 : 1000;
    take_mark(&unit, "B");
    int64_t size = letter != NULL && unit.length == 0;
    for (const char *c = letters; size > 0 && c <= letter; c++)
        size *= step;
    return size;
}

static bool refuse_character(runtime *rt, const pieces *p, uint32_t base) {
    const char c = p->unit.bytes[0];
    if (c == '+' || c == '-')
        return fault_raise(&rt->ar->fault,
                           "E is a digit in base %" PRIu32 "; put spaces around the %c", base, c);
    const char *const advice =
        isdigit((uint8_t)c)    ? ""
        : p->whole.length == 0 ? "; write names in lower case, and hexadecimal after 0x"
        : c == 'E'             ? "; an exponent needs digits after it"
                               : "; the sizes are k, K, M, G, T, P and Ki to Pi, with or without B";
    return fault_raise(&rt->ar->fault, "%c is not a digit in base %" PRIu32 "%s", c, base, advice);
}

static bool read_integer(runtime *rt, value *r, text digits, uint32_t base) {
    return digits.length == 0 ||
           num_parse(rt->ar, &r->number, digits.bytes, digits.length, base, DIGITS_AS_PROGRAM);
}

/* r *= base^exponent. The exponent is overwritten. */
static bool scale_by(runtime *rt, value *r, int64_t base, value *exponent) {
    const value radix = {num_of_word(base, 0)};
    return value_apply(rt, exponent, exact_pow, &radix, exponent) && value_mul(rt, r, r, exponent);
}

static bool add_fraction(runtime *rt, value *r, text digits, uint32_t base) {
    int64_t places = 0;
    for (size_t i = 0; i < digits.length; i++)
        places += digit_value(digits.bytes[i]) < base;
    value fraction = {0}, exponent = {num_of_word(-places, 0)};
    const bool ok = read_integer(rt, &fraction, digits, base) &&
                    scale_by(rt, &fraction, base, &exponent) && value_add(rt, r, r, &fraction);
    value_free(&fraction);
    value_free(&exponent);
    return ok;
}

static bool apply_exponent(runtime *rt, value *r, const pieces *p, uint32_t base) {
    value exponent = {0};
    const bool ok =
        read_integer(rt, &exponent, p->exponent, base) &&
        (!p->is_exponent_negative || num_negate(rt->ar, &exponent.number, &exponent.number)) &&
        scale_by(rt, r, 10, &exponent);
    value_free(&exponent);
    return ok;
}

static bool read_pieces(runtime *rt, value *r, const pieces *p, uint32_t base) {
    const bool is_angle = text_is(p->unit, "deg") || text_is(p->unit, "\u00B0");
    const value size = {num_of_word(p->unit.length == 0 || is_angle ? 1 : size_of(p->unit), 0)};
    if (num_is_zero(&size.number) || p->whole.length + p->fraction.length == 0)
        return refuse_character(rt, p, base);
    return read_integer(rt, r, p->whole, base) &&
           (p->fraction.length == 0 || add_fraction(rt, r, p->fraction, base)) &&
           (p->exponent.length == 0 || apply_exponent(rt, r, p, base)) &&
           (p->unit.length == 0 ||
            (is_angle ? value_apply_unary(rt, r, exact_degrees, r) : value_mul(rt, r, r, &size)));
}

/* 0X may also be the start of a number in base 34 or above. */
static bool has_prefix(text spelling, uint32_t base) {
    if (spelling.length < 3 || spelling.bytes[0] != '0')
        return false;
    if (spelling.bytes[1] != 'X')
        return strchr("xob", spelling.bytes[1]) != NULL;
    return base <= digit_value('X') &&
           strspn(spelling.bytes + 2, "0123456789abcdefABCDEF_") >= spelling.length - 2;
}

bool read_exact_literal(runtime *rt, value *r, text spelling, uint32_t base) {
    if (has_prefix(spelling, base))
        return num_parse_prefixed(rt->ar, &r->number, spelling.bytes, spelling.length);
    const pieces p = split(spelling, base);
    value read = {0};
    const bool ok = read_pieces(rt, &read, &p, base);
    if (ok)
        value_move(r, &read);
    value_free(&read);
    return ok;
}
