#include "builtin/format/conversion.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "runtime/arithmetic.h"
#include "runtime/escapes.h"

#include <inttypes.h>

enum { USUAL_PRECISION = 6, LEAST_PLAIN_EXPONENT = -4 };

/* ---- Bytes ---- */

/* Opens a gap of `count` bytes at `at`, and fills it. */
static bool insert(arith *ar, num_text *out, size_t at, size_t count, char filler) {
    if (count == 0)
        return true;
    if (!fault_unless_fits(&ar->fault, (double)out->length + (double)count, "the output"))
        return false;
    if (!MEM_GROW(out->bytes, out->room, out->length + count))
        return fault_no_memory(&ar->fault);
    memmove(out->bytes + at + count, out->bytes + at, out->length - at);
    memset(out->bytes + at, filler, count);
    out->length += count;
    return true;
}

static bool append_byte(arith *ar, num_text *out, char byte) {
    return insert(ar, out, out->length, 1, byte);
}

static bool append_bytes(arith *ar, num_text *out, text bytes) {
    if (bytes.length == 0)
        return true;
    if (!insert(ar, out, out->length, bytes.length, '\0'))
        return false;
    memcpy(out->bytes + out->length - bytes.length, bytes.bytes, bytes.length);
    return true;
}

bool append_text(arith *ar, num_text *out, text string, bool has_escapes) {
    if (!has_escapes)
        return append_bytes(ar, out, string);
    while (string.length > 0)
        if (!append_bytes(ar, out, escapes_take(&string)))
            return false;
    return true;
}

/* Pads what was appended from `start` on, which is that many characters, with spaces. */
static bool pad(arith *ar, num_text *out, const conversion *c, size_t start, size_t characters) {
    return characters >= c->width ||
           insert(ar, out, c->to_left ? out->length : start, c->width - characters, ' ');
}

bool append_string(arith *ar, num_text *out, const conversion *c, text string, bool has_escapes) {
    const size_t start = out->length;
    if (!append_text(ar, out, string, has_escapes))
        return false;
    size_t characters = 0;
    for (size_t i = start; i < out->length; i++) {
        if (utf8_continues(out->bytes[i]))
            continue;
        if (c->has_precision && characters == c->precision)
            out->length = i;
        else
            characters++;
    }
    return pad(ar, out, c, start, characters);
}

/* ---- Numbers ---- */

/* A number, rounded as its conversion asks. */
typedef struct rounded {
    num shown;
    uint32_t base;
    bool has_exponent;
    int64_t exponent;
} rounded;

static bool is_integral(const conversion *c) {
    return is_one_of(c->letter, "dixXob");
}

static bool round_for(runtime *rt, rounded *r, const conversion *c, const value *x) {
    const char letter = ascii_lower(c->letter);
    const size_t precision = c->has_precision ? c->precision : USUAL_PRECISION;
    r->base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    if (letter != 'e' && letter != 'g')
        return value_to_places(rt, &r->shown, x, letter == 'f' ? precision : 0, NUM_HALF_AWAY);
    const size_t digits = letter == 'e' || precision == 0 ? precision + 1 : precision;
    if (!value_to_digits(rt, &r->shown, &r->exponent, x, digits))
        return false;
    r->has_exponent =
        letter == 'e' || r->exponent < LEAST_PLAIN_EXPONENT || r->exponent >= (int64_t)digits;
    return r->has_exponent || num_shift(rt->ar, &r->shown, &r->shown, r->exponent);
}

static bool append_prefix(arith *ar, num_text *out, const conversion *c, const num *shown) {
    const char sign = (char)(num_is_negative(shown) ? '-' : c->plus);
    const bool names_base = c->is_alternate && is_one_of(c->letter, "xXb") && !num_is_zero(shown);
    return (sign == '\0' || append_byte(ar, out, sign)) &&
           (!names_base || (append_byte(ar, out, '0') && append_byte(ar, out, c->letter)));
}

/* An integer's precision is its least number of digits. */
static bool append_integer(arith *ar, num_text *out, const conversion *c, text digits) {
    const size_t least = c->has_precision ? c->precision : 1;
    digits = text_after(digits, digits.bytes[0] == '0');
    size_t zeros = least > digits.length ? least - digits.length : 0;
    if (zeros == 0 && c->is_alternate && c->letter == 'o')
        zeros = 1;
    if (!insert(ar, out, out->length, zeros, '0') || !append_bytes(ar, out, digits))
        return false;
    for (size_t i = out->length - digits.length; c->letter == 'x' && i < out->length; i++)
        out->bytes[i] = ascii_lower(out->bytes[i]);
    return true;
}

static bool append_real(arith *ar, num_text *out, const conversion *c, text digits,
                        const rounded *r) {
    const bool has_point = num_scale(&r->shown) > 0;
    if (has_point && ascii_lower(c->letter) == 'g' && !c->is_alternate) {
        while (text_end(digits)[-1] == '0')
            digits.length--;
        digits.length -= text_end(digits)[-1] == '.';
    }
    char exponent[32] = "";
    if (r->has_exponent)
        snprintf(exponent, sizeof exponent, "%c%+03" PRId64, is_one_of(c->letter, "EG") ? 'E' : 'e',
                 r->exponent);
    return append_bytes(ar, out, digits) &&
           (has_point || !c->is_alternate || append_byte(ar, out, '.')) &&
           append_bytes(ar, out, (text){exponent, strlen(exponent)});
}

static bool append_rounded(arith *ar, num_text *out, const conversion *c, const rounded *r,
                           num_text *scratch) {
    const num_style style = {.fixed = true, .places = num_scale(&r->shown), .grouped = c->grouped};
    const size_t start = out->length;
    if (!num_format(ar, scratch, &r->shown, r->base, &style) ||
        !append_prefix(ar, out, c, &r->shown))
        return false;
    const size_t after_prefix = out->length;
    const text digits =
        text_after((text){scratch->bytes, scratch->length}, num_is_negative(&r->shown));
    if (!(is_integral(c) ? append_integer(ar, out, c, digits) : append_real(ar, out, c, digits, r)))
        return false;
    const size_t length = out->length - start;
    const bool with_zeros =
        c->pads_with_zeros && !c->to_left && !(is_integral(c) && c->has_precision);
    return with_zeros && length < c->width ? insert(ar, out, after_prefix, c->width - length, '0')
                                           : pad(ar, out, c, start, length);
}

bool append_number(runtime *rt, num_text *out, const conversion *c, const value *x) {
    rounded r = {0};
    num_text scratch = {0};
    const bool ok = round_for(rt, &r, c, x) && append_rounded(rt->ar, out, c, &r, &scratch);
    num_free(&r.shown);
    mem_free(scratch.bytes);
    return ok;
}
