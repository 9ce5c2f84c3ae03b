/* printf and sprintf. The whole text is made first, so a call that fails prints nothing. */
#include "base/ascii.h"
#include "base/excerpt.h"
#include "base/memory.h"
#include "builtin/format/conversion.h"
#include "builtin/invocation.h"
#include "builtin/topics.h"
#include "runtime/arithmetic.h"

typedef struct formatter {
    invocation *in;
    text rest;         /* of the format */
    const char *start; /* of the present conversion */
    size_t arguments_used;
    num_text out;
} formatter;

/* The present conversion, as far as it has been read. */
static excerpt spelling(const formatter *f) {
    return excerpt_of(text_between(f->start, f->rest.bytes));
}

/* ---- Arguments ---- */

static const builtin_argument *take_argument(formatter *f) {
    const builtin_call *const call = f->in->call;
    if (f->arguments_used < call->count)
        return &call->arguments[f->arguments_used++];
    fault_set(&call->ar->fault, FAULT_ERROR, "too few arguments: there is none for %s",
              spelling(f).text);
    return NULL;
}

/* A string is left as the result, for the VM to trace to its place in a table. */
static bool refuse_kind(const formatter *f, const char *wanted, const builtin_argument *given) {
    fault *const cause = &f->in->ar->fault;
    if (given->scalar != NULL && value_is_string(given->scalar))
        return value_copy(f->in->ar, f->in->call->result, given->scalar) &&
               fault_raise(cause, "%s needs %s, but argument %zu is the string \"%s\"",
                           spelling(f).text, wanted, f->arguments_used,
                           excerpt_of(value_text(given->scalar)).text);
    return fault_raise(cause, "%s needs %s, but argument %zu is %s", spelling(f).text, wanted,
                       f->arguments_used,
                       given->scalar == NULL ? "an array" : "a number; use %d, %f or %g");
}

static const value *take_number(formatter *f) {
    const builtin_argument *const given = take_argument(f);
    return given != NULL && ((given->scalar != NULL && value_is_numeric(given->scalar)) ||
                             refuse_kind(f, "a number", given))
               ? given->scalar
               : NULL;
}

/* ---- Reading a conversion ---- */

static bool take_mark(formatter *f, char mark) {
    const bool found = f->rest.length > 0 && f->rest.bytes[0] == mark;
    f->rest = text_after(f->rest, found);
    return found;
}

static bool take_star_argument(formatter *f, int64_t *size) {
    const value *const x = take_number(f);
    num whole = {0};
    bool is_integer = false;
    const bool ok =
        x != NULL && value_is_integer(f->in->rt, &is_integer, x) &&
        (is_integer || fault_raise(&f->in->ar->fault, "the argument for * must be an integer")) &&
        value_to_places(f->in->rt, &whole, x, 0, NUM_HALF_AWAY) &&
        num_to_int64(f->in->ar, size, &whole);
    num_free(&whole);
    return ok;
}

/* A width or a precision: digits, or * for the next argument. */
static bool take_size(formatter *f, int64_t *size) {
    *size = 0;
    if (take_mark(f, '*')) {
        if (!take_star_argument(f, size))
            return false;
    } else {
        for (; count_digits(f->rest, 10) > 0 && *size <= INT32_MAX;
             f->rest = text_after(f->rest, 1))
            *size = *size * 10 + digit_value(f->rest.bytes[0]);
    }
    return (*size >= -INT32_MAX && *size <= INT32_MAX) ||
           fault_raise(&f->in->ar->fault, "a width or a precision must be at most %d", INT32_MAX);
}

static void take_flags(formatter *f, conversion *c) {
    for (; f->rest.length > 0 && is_one_of(f->rest.bytes[0], "-+ 0#'");
         f->rest = text_after(f->rest, 1)) {
        const char flag = f->rest.bytes[0];
        c->to_left |= flag == '-';
        c->pads_with_zeros |= flag == '0';
        c->is_alternate |= flag == '#';
        c->grouped |= flag == '\'';
        if (flag == '+' || (flag == ' ' && c->plus == '\0'))
            c->plus = flag;
    }
}

/* From just after the %. As in C, a negative width pads on the right, and a negative precision is
 * none. */
static bool take_conversion(formatter *f, conversion *c) {
    int64_t width, precision = -1;
    take_flags(f, c);
    if (!take_size(f, &width) || (take_mark(f, '.') && !take_size(f, &precision)))
        return false;
    c->to_left |= width < 0;
    c->width = (size_t)(width < 0 ? -width : width);
    c->has_precision = precision >= 0;
    c->precision = c->has_precision ? (size_t)precision : 0;
    if (f->rest.length > 0) {
        c->letter = f->rest.bytes[0];
        do
            f->rest = text_after(f->rest, 1);
        while (f->rest.length > 0 && utf8_continues(f->rest.bytes[0]));
    }
    return is_one_of(c->letter, NUMBER_LETTERS "s") ||
           fault_raise(&f->in->ar->fault,
                       "'%s' is not a conversion; end it with one of d f e g x X o b s, or write "
                       "%%%% for a percent sign",
                       spelling(f).text);
}

/* ---- The whole format ---- */

static bool convert(formatter *f) {
    arith *const ar = f->in->ar;
    conversion c = {0};
    if (take_mark(f, '%'))
        return append_text(ar, &f->out, (text){"%", 1}, false);
    if (!take_conversion(f, &c))
        return false;
    if (c.letter != 's') {
        const value *const x = take_number(f);
        return x != NULL && append_number(f->in->rt, &f->out, &c, x);
    }
    const builtin_argument *const given = take_argument(f);
    if (given == NULL)
        return false;
    if (given->as_typed.bytes != NULL)
        return append_string(ar, &f->out, &c, given->as_typed, false);
    if (given->scalar == NULL || !value_is_string(given->scalar))
        return refuse_kind(f, "a string", given);
    return append_string(ar, &f->out, &c, value_text(given->scalar),
                         !value_is_verbatim(given->scalar));
}

static bool expand(formatter *f) {
    arith *const ar = f->in->ar;
    const value *const format = f->in->call->arguments[0].scalar;
    if (format == NULL || !value_is_string(format))
        return fault_raise(&ar->fault, "the format must be a string, such as \"%%d\\n\"");
    if (value_is_text_field(format))
        return fault_raise(&ar->fault, "a field cannot be the format; write \"%%s\" before it");
    const bool has_escapes = !value_is_verbatim(format);
    f->rest = value_text(format);
    f->arguments_used = 1;
    while ((f->start = memchr(f->rest.bytes, '%', f->rest.length)) != NULL) {
        const text plain = text_between(f->rest.bytes, f->start);
        f->rest = text_after(f->rest, plain.length + 1);
        if (!append_text(ar, &f->out, plain, has_escapes) || !convert(f))
            return false;
    }
    if (f->arguments_used < f->in->call->count)
        return fault_raise(
            &ar->fault, "too many arguments: the format uses %zu, but %zu follow%s it",
            f->arguments_used - 1, f->in->call->count - 1, f->in->call->count == 2 ? "s" : "");
    return append_text(ar, &f->out, f->rest, has_escapes);
}

static bool run_printf(invocation *in) {
    formatter f = {.in = in};
    const bool ok =
        expand(&f) && printer_unwrapped(in->ar, &in->rt->out, (text){f.out.bytes, f.out.length});
    mem_free(f.out.bytes);
    return ok;
}

static bool run_sprintf(invocation *in) {
    formatter f = {.in = in};
    const bool ok =
        expand(&f) && value_set_string(in->ar, in->call->result, (text){f.out.bytes, f.out.length});
    if (ok)
        value_set_origin(in->call->result, ORIGIN_SPRINTF);
    mem_free(f.out.bytes);
    return ok;
}

static const builtin rows[] = {
    BUILTIN("printf", "format, ...", run_printf,
            "Prints the format as C does, with %d %f %e %g %x %X %o %b or %s for each further "
            "argument. Numbers are rounded exactly, and the flag ' groups thousands.",
            "printf(\"%.2f %04x %'d\\n\", 2.675, 255, 10^6)", "2.68 00ff 1,000,000",
            .is_void = true, .takes_anything = true, .shows_fields = true),
    BUILTIN("sprintf", "format, ...", run_sprintf, "What printf would print, as a string.",
            "sprintf(\"%.1f%%\", 12.25)", "12.3%", .takes_anything = true, .shows_fields = true),
};

const builtin_topic topic_formatting = BUILTIN_TOPIC("formatting", "Formatted output", rows);
