/* GNU bc's read(). */
#include "runtime/runtime.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "decimal/literal.h"
#include "runtime/arithmetic.h"
#include "runtime/exact_literal.h"
#include "table/datum.h"

#include <ctype.h>

/* A backslash and the line end after it are skipped, so that wrapped output reads back. */
static bool next_byte(runtime *rt, int32_t *byte) {
    bool joining = false;
    while (rt->data.next(rt->data.source, byte)) {
        if (*byte != '\\' && !(joining && (*byte == '\r' || *byte == '\n')))
            return true;
        joining = *byte != '\n';
    }
    return false;
}

/* Leaves the byte that ends the number in *byte. */
static bool collect_digits(runtime *rt, num_text *digits, int32_t *byte) {
    for (bool has_point = false; isalnum(*byte) || (*byte == '.' && !has_point);) {
        has_point |= *byte == '.';
        if (!MEM_GROW(digits->bytes, digits->room, digits->length + 1))
            return fault_no_memory(&rt->ar->fault);
        digits->bytes[digits->length++] = (char)toupper(*byte);
        if (!next_byte(rt, byte))
            return false;
    }
    return true;
}

/* *byte is the first of a byte-order mark, or of some other character that is not ASCII. */
static bool skip_mark(runtime *rt, int32_t *byte) {
    for (const char *mark = "\uFEFF"; *mark != '\0'; mark++) {
        if (*byte != (uint8_t)*mark)
            return fault_raise(&rt->ar->fault, "read() found a character that is not ASCII; write "
                                               "the number with plain digits and '-'");
        if (!next_byte(rt, byte))
            return false;
    }
    return true;
}

static void warn_of_letter(const runtime *rt, const num_text *digits) {
    const char letter = num_stray_letter(digits->bytes, digits->length, rt->ibase);
    if (letter != '\0')
        runtime_warn(rt,
                     "read() took the letter %c for a digit; for exponents and text, read the data "
                     "with --each or -D",
                     letter);
}

/* Digits of any base and a point, with nothing that only a program may have. */
static bool is_plain_number(text digits) {
    return strspn(digits.bytes, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ._") == digits.length &&
           strspn(digits.bytes, "._") < digits.length;
}

/* The word ends with a NUL. One with a prefix such as 0x means the same in every base. */
static bool parse_word(runtime *rt, value *r, text word) {
    const text digits = text_after(word, is_one_of(word.bytes[0], "+-"));
    if (rt->ibase != 10 && is_plain_number(digits))
        return read_exact_literal(rt, r, digits, rt->ibase) &&
               (word.bytes[0] != '-' || value_apply_unary(rt, r, exact_negate, r));
    const bool has_prefix = digits.bytes[0] == '0' && is_one_of(digits.bytes[1], "xob");
    datum_kind kind = DATUM_TEXT;
    if ((rt->ibase == 10 || has_prefix) &&
        !datum_read(rt->ar, &r->number, &kind, word, MARKS_NO_COMMAS))
        return false;
    return kind == DATUM_NUMBER
               ? value_adopt(rt, r)
               : fault_raise(&rt->ar->fault, "read() found '%.60s', which is not a number",
                             word.bytes);
}

/* Under -x a number is a whole word, and one that is not a number is an error. */
static bool read_word(runtime *rt, value *r, int32_t byte) {
    num_text word = {0};
    bool ok = true;
    while (ok && byte > ' ') {
        ok = MEM_GROW(word.bytes, word.room, word.length + 2) || fault_no_memory(&rt->ar->fault);
        if (ok) {
            word.bytes[word.length++] = (char)byte;
            word.bytes[word.length] = '\0';
            ok = next_byte(rt, &byte);
        }
    }
    ok = ok && parse_word(rt, r, (text){word.bytes, word.length});
    mem_free(word.bytes);
    return ok;
}

bool runtime_read(runtime *rt, value *result) {
    if (rt->table != NULL)
        return fault_raise(&rt->ar->fault, "read() cannot share the input with --each; use $1");
    int32_t byte = ' ';
    while (byte != EOF && (byte <= ' ' || !isascii(byte)))
        if (!(isascii(byte) ? next_byte : skip_mark)(rt, &byte))
            return false;
    if (byte == EOF)
        return fault_raise(&rt->ar->fault, "read() found the end of input");
    if (rt->is_exact)
        return read_word(rt, result, byte);
    num *const r = &result->number;
    const bool negative = byte == '-';
    num_text digits = {0};
    const bool ok = ((byte != '-' && byte != '+') || next_byte(rt, &byte)) &&
                    collect_digits(rt, &digits, &byte) &&
                    num_parse(rt->ar, r, digits.length > 0 ? digits.bytes : "", digits.length,
                              rt->ibase, DIGITS_AS_DATA) &&
                    (!negative || num_negate(rt->ar, r, r));
    if (ok)
        warn_of_letter(rt, &digits);
    mem_free(digits.bytes);
    return ok;
}
