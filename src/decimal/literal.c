#include "decimal/literal.h"

#include "base/likely.h"
#include "base/memory.h"
#include "decimal/long.h"
#include "decimal/small.h"

#include <string.h>

/* Unclamped digits carry into leading zeros: 35 * 2 needs 7 binary digits. */
enum { CARRY_DIGITS = 8, DIGITS_ON_STACK = 256 };

/* Digit values, without the point. */
typedef struct digits {
    uint8_t *values;
    size_t count, places;
} digits;

bool num_parse_decimal_word(num *r, const char *text, size_t length) {
    if (length > WORD_DIGITS)
        return false;
    uint64_t word = 0;
    size_t places = 0;
    for (size_t i = 0; i < length; i++) {
        const uint64_t digit = (uint8_t)text[i] - (uint64_t)'0';
        if (LIKELY(digit < 10))
            word = word * 10 + digit;
        else if (text[i] == '.')
            places = length - i - 1;
        else
            return false;
    }
    num_set_word(r, (int64_t)word, (uint32_t)places);
    return true;
}

/* Leading zeros of the integer part are dropped. */
static void collect(digits *d, const char *text, size_t length) {
    bool in_fraction = false;
    for (size_t i = 0; i < length; i++) {
        const char c = text[i];
        in_fraction |= c == '.';
        const int32_t value = c >= '0' && c <= '9'   ? c - '0'
                              : c >= 'A' && c <= 'Z' ? c - 'A' + 10
                              : c >= 'a' && c <= 'z' ? c - 'a' + 10
                                                     : -1;
        if (value > 0 || (value == 0 && (d->count > 0 || in_fraction))) {
            d->values[d->count++] = (uint8_t)value;
            d->places += in_fraction;
        }
    }
}

static void clamp(digits *d, uint32_t base, digit_rule rule) {
    const bool first_is_lone =
        d->count - d->places == 1 && (d->places == 0 || base != 10 || rule == DIGITS_AS_DATA);
    for (size_t i = first_is_lone; i < d->count; i++)
        if (d->values[i] >= base)
            d->values[i] = (uint8_t)(base - 1);
}

/* Brings every digit below the base, using the room before the first. */
static void carry(digits *d, uint32_t base) {
    uint32_t carried = 0;
    for (size_t i = d->count; i-- > 0;) {
        carried += d->values[i];
        const bool fits = carried < base;
        d->values[i] = (uint8_t)(fits ? carried : carried % base);
        carried = fits ? 0 : carried / base;
    }
    for (; carried != 0; carried /= base, d->count++)
        *--d->values = (uint8_t)(carried % base);
}

/* n typed places give n decimal ones, cut. */
static bool convert(arith *ar, num *r, const digits *d, uint32_t base) {
    if (d->count == 0) {
        num_set_word(r, 0, 0);
        return true;
    }
    if (!num_check_scale(ar, d->places) || !num_begin(ar, r))
        return false;
    big whole = {0}, unit = {0};
    bool ok = big_from_digits(ar, &whole, d->values, d->count, base);
    if (ok && base != 10 && d->places > 0)
        ok = big_set_limb(ar, &unit, base) && big_pow(ar, &unit, &unit, d->places) &&
             big_mul_pow10(ar, &whole, &whole, d->places) &&
             big_divide(ar, &whole, NULL, &whole, &unit);
    big_free(&unit);
    return num_finish(r, big_deliver(ar, r->heap, &whole, ok), (uint32_t)d->places);
}

static bool parse_plain(arith *ar, num *r, const char *text, size_t length, uint32_t base,
                        digit_rule rule) {
    uint8_t nearby[CARRY_DIGITS + DIGITS_ON_STACK];
    uint8_t *const buffer = length <= DIGITS_ON_STACK ? nearby : mem_alloc(CARRY_DIGITS + length);
    if (buffer == NULL)
        return fault_no_memory(&ar->fault);
    digits d = {buffer + CARRY_DIGITS, 0, 0};
    collect(&d, text, length);
    if (rule != DIGITS_UNCLAMPED)
        clamp(&d, base, rule);
    carry(&d, base);
    const bool ok = convert(ar, r, &d, base);
    if (buffer != nearby)
        mem_free(buffer);
    return ok;
}

static bool is_prefixed(const char *text, size_t length) {
    return length >= 2 && text[0] == '0' && (text[1] == 'x' || text[1] == 'o' || text[1] == 'b');
}

bool num_parse_prefixed(arith *ar, num *r, const char *text, size_t length) {
    const uint32_t base = text[1] == 'o' ? 8 : text[1] == 'b' ? 2 : 16;
    return parse_plain(ar, r, text + 2, length - 2, base, DIGITS_AS_PROGRAM);
}

static RARE bool parse_any(arith *ar, num *r, const char *text, size_t length, uint32_t base,
                           digit_rule rule) {
    if (is_prefixed(text, length))
        return num_parse_prefixed(ar, r, text, length);
    const char *const mark = memchr(text, 'e', length);
    if (mark == NULL)
        return parse_plain(ar, r, text, length, base, rule);

    const size_t before = (size_t)(mark - text);
    num mantissa = {0}, exponent = {0};
    int64_t shift = 0;
    const bool ok = parse_plain(ar, &mantissa, text, before, base, rule) &&
                    parse_plain(ar, &exponent, mark + 1, length - before - 1, base, rule) &&
                    num_to_int64(ar, &shift, &exponent) &&
                    num_shift(ar, r, &mantissa, mark[1] == '-' ? -shift : shift);
    num_free(&mantissa);
    num_free(&exponent);
    return ok;
}

bool num_parse(arith *ar, num *r, const char *text, size_t length, uint32_t base, digit_rule rule) {
    return (base == 10 && num_parse_decimal_word(r, text, length)) ||
           parse_any(ar, r, text, length, base, rule);
}

char num_stray_letter(const char *text, size_t length, uint32_t base) {
    if (is_prefixed(text, length))
        return '\0';
    for (size_t i = 0; i < length; i++)
        if (text[i] >= 'A' && text[i] <= 'Z' && (uint32_t)(text[i] - 'A' + 10) >= base)
            return text[i];
    return '\0';
}
