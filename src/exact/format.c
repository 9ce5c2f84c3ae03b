/* Exact numbers as text. */
#include "base/memory.h"
#include "exact/internal.h"

#include <inttypes.h>
#include <stdio.h>

enum { LEAST_PLAIN_EXPONENT = -7, LAST_LETTER_BASE = 16 };

static bool append(arith *ar, num_text *out, const char *bytes, size_t length) {
    if (!MEM_GROW(out->bytes, out->room, out->length + length))
        return fault_no_memory(&ar->fault);
    memcpy(out->bytes + out->length, bytes, length);
    out->length += length;
    return true;
}

static bool append_exponent(arith *ar, num_text *out, int64_t exponent) {
    char mark[24];
    return append(ar, out, mark, (size_t)snprintf(mark, sizeof mark, "e%" PRId64, exponent));
}

/* A num that borrows a long integer, as an operand. */
static num num_over(const big *coefficient, uint32_t scale) {
    num a = {.shape = num_shape(NUM_LONG, scale), .heap = (big *)coefficient};
    if (big_bits(coefficient) < 128) {
        const uint128 magnitude =
            (coefficient->size > 0 ? coefficient->limbs[0] : 0) |
            (coefficient->size > 1 ? (uint128)coefficient->limbs[1] << 64 : 0);
        num_set_small(&a, coefficient->negative ? -(int128)magnitude : (int128)magnitude, scale);
    }
    return a;
}

static bool put_integer(arith *ar, num_text *out, const big *integer, uint32_t base,
                        const num_style *style) {
    const num a = num_over(integer, 0);
    return num_format(ar, out, &a, base, style);
}

/* coefficient * 10^shift, with no exponent. */
static bool put_plain(arith *ar, num_text *out, big *coefficient, int64_t shift,
                      const num_style *style) {
    if (!(shift > 0 ? big_mul_pow10(ar, coefficient, coefficient, (uint64_t)shift)
                    : num_check_scale(ar, (uint64_t)-shift)))
        return false;
    const num a = num_over(coefficient, shift < 0 ? (uint32_t)-shift : 0);
    return num_format(ar, out, &a, 10,
                      &(num_style){.leading_zero = style->leading_zero, .grouped = style->grouped});
}

/* Drops the zeros that end a fraction, and the point if they were all of it. */
static void drop_zeros(num_text *out, uint32_t base) {
    const char *const point = memchr(out->bytes, '.', out->length);
    if (point == NULL)
        return;
    const size_t first = (size_t)(point - out->bytes);
    for (size_t end = out->length; end > first;) {
        const char mark = out->bytes[--end];
        if (mark != '0' && mark != ' ' && mark != '.')
            return;
        if (mark != '0' || base <= LAST_LETTER_BASE) {
            out->digit_count -= mark != '.' || base > LAST_LETTER_BASE;
            out->length = end;
        }
    }
}

/* The exponent that is shown for a first digit at that place. */
static int64_t shown_exponent(int64_t exponent, notation kind) {
    return kind == NOTATION_ENGINEERING ? exponent - (exponent % 3 + 3) % 3 : exponent;
}

/* ---- With a fixed number of places ---- */

static bool put_places(exact_context *cx, num_text *out, const exact *a, const num_style *style) {
    num rounded = {0};
    const bool ok = exact_to_places(cx, &rounded, NULL, a, style->places, NUM_HALF_AWAY) &&
                    num_format(cx->ar, out, &rounded, 10, style);
    num_free(&rounded);
    return ok;
}

/* The most digits that could be shown are tried first, since fewer may carry into the exponent. */
static bool put_places_and_exponent(exact_context *cx, num_text *out, big *coefficient,
                                    const exact *a, const num_style *style) {
    const uint32_t places = style->places;
    int64_t exponent;
    uint32_t whole = style->notation == NOTATION_ENGINEERING ? 3 : 1;
    if (!round_to_digits(cx, coefficient, &exponent, NULL, a, 10, places + whole))
        return false;
    if (coefficient->size == 0)
        return put_places(cx, out, exact_zero, style);
    const int64_t shown = shown_exponent(exponent, style->notation);
    return (exponent - shown + 1 == whole ||
            round_shifted(cx, coefficient, NULL, a, 10, places - shown, NUM_HALF_AWAY)) &&
           put_plain(cx->ar, out, coefficient, -(int64_t)places, style) &&
           append_exponent(cx->ar, out, shown);
}

/* ---- With a number of significant digits ---- */

/* coefficient / base^places. The digits after the point are those that follow the leading 1 of the
 * integer base^places + fraction. */
static bool put_in_base(arith *ar, num_text *out, big *coefficient, uint64_t places, uint32_t base,
                        bool leading_zero) {
    static const num_style plain = {0};
    const bool negative = coefficient->negative;
    big unit = {0}, fraction = {0};
    num_text digits = {0};
    coefficient->negative = false;
    bool ok = big_set_limb(ar, &unit, base) && big_pow(ar, &unit, &unit, places) &&
              big_divide_once(ar, coefficient, &fraction, coefficient, &unit) &&
              big_add(ar, &fraction, &fraction, &unit) &&
              put_integer(ar, &digits, coefficient, base, &plain);
    out->length = 0;
    out->digit_count = digits.digit_count + places;
    ok =
        ok && (!negative || append(ar, out, "-", 1)) &&
        ((coefficient->size == 0 && !leading_zero) || append(ar, out, digits.bytes, digits.length));
    if (ok && places > 0) {
        ok = put_integer(ar, &digits, &fraction, base, &plain) && append(ar, out, ".", 1);
        const size_t skipped = digits.length / (places + 1) + (base > LAST_LETTER_BASE);
        ok = ok && append(ar, out, digits.bytes + skipped, digits.length - skipped);
    }
    big_free(&unit);
    big_free(&fraction);
    mem_free(digits.bytes);
    return ok;
}

static bool put_rounded(exact_context *cx, num_text *out, big *coefficient, const exact *a,
                        uint32_t digits, uint32_t base, const num_style *style) {
    int64_t exponent;
    bool is_equal;
    if (!round_to_digits(cx, coefficient, &exponent, &is_equal, a, base, digits))
        return false;
    const int64_t last = exponent - (digits - 1);
    const bool is_far = exponent < LEAST_PLAIN_EXPONENT || last > 0;
    const bool has_exponent = base == 10 && (is_far || style->notation != NOTATION_PLAIN);
    const int64_t shown = has_exponent ? shown_exponent(exponent, style->notation) : 0;
    bool ok;
    if (base == 10)
        ok = put_plain(cx->ar, out, coefficient, last - shown, style);
    else if (last > 0) /* these bases have no exponent, so every whole digit is found */
        ok = round_shifted(cx, coefficient, NULL, a, base, 0, NUM_HALF_AWAY) &&
             put_in_base(cx->ar, out, coefficient, 0, base, true);
    else
        ok = put_in_base(cx->ar, out, coefficient, (uint64_t)-last, base, style->leading_zero);
    if (ok && is_equal)
        drop_zeros(out, base);
    return ok && (!has_exponent || append_exponent(cx->ar, out, shown));
}

/* ---- Choosing ---- */

/* To know whether a real is an integer takes all its whole digits. That is asked only if they are
 * not many more than those of the fractions that it was made from, or than will be shown. */
static bool find_integer(exact_context *cx, big *r, bool *is_integer, const exact *a,
                         uint32_t digits) {
    int32_t sign;
    *is_integer = false;
    if (!a->is_real || is_irrational(a))
        return true;
    if (!exact_sign(cx, &sign, a))
        return false;
    const node *const n = node_of(a);
    const double most_bits =
        (EXACT_LIMIT_DIGITS + (double)digits) * LOG2_OF_TEN + 2 * (double)n->extent.length;
    if (sign != 0 && (node_top(n) < 0 || (double)node_top(n) > most_bits))
        return true;
    return node_find_integer(cx, r, is_integer, a);
}

bool exact_format(exact_context *cx, num_text *out, const exact *a, uint32_t digits, uint32_t base,
                  const num_style *style) {
    if (exact_as_integer(a) != NULL)
        return put_integer(cx->ar, out, numerator_of(a), base, style);
    const bool is_fixed = style->fixed && base == 10;
    if (is_fixed && style->notation == NOTATION_PLAIN)
        return put_places(cx, out, a, style);
    big coefficient = {0};
    bool is_integer;
    const bool ok =
        is_fixed ? put_places_and_exponent(cx, out, &coefficient, a, style)
                 : find_integer(cx, &coefficient, &is_integer, a, digits) &&
                       (is_integer ? put_integer(cx->ar, out, &coefficient, base, style)
                                   : put_rounded(cx, out, &coefficient, a, digits, base, style));
    big_free(&coefficient);
    return ok;
}

bool exact_format_fraction(arith *ar, num_text *out, const exact_fraction *a) {
    static const num_style plain = {0};
    num_text below = {0};
    const bool ok = put_integer(ar, out, &a->numerator, 10, &plain) &&
                    (big_is_unit(&a->denominator) ||
                     (put_integer(ar, &below, &a->denominator, 10, &plain) &&
                      append(ar, out, "/", 1) && append(ar, out, below.bytes, below.length)));
    mem_free(below.bytes);
    return ok;
}

bool exact_refuse(exact_context *cx, const char *name, const char *requirement, const exact *a) {
    enum { LONGEST_SHOWN_BITS = 200 };
    static const num_style plain = {.leading_zero = true};
    num_text shown = {0};
    big coefficient = {0};
    const big *const integer = exact_as_integer(a);
    if (integer != NULL && big_bits(integer) <= LONGEST_SHOWN_BITS
            ? put_integer(cx->ar, &shown, integer, 10, &plain)
            : put_rounded(cx, &shown, &coefficient, a, EXACT_DEFAULT_DIGITS, 10, &plain))
        fault_set(&cx->ar->fault, FAULT_ERROR, "%s must %s, but it is %.*s", name, requirement,
                  (int)shown.length, shown.bytes);
    mem_free(shown.bytes);
    big_free(&coefficient);
    return false;
}
