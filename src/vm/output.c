/* The instructions that print. */
#include "vm/internal.h"

#include "base/memory.h"
#include "base/platform.h"
#include "runtime/arithmetic.h"

#include <string.h>

/* The integer magnitude in base 256, highest byte first. */
static bool stream_number(runtime *rt, const num *a) {
    big whole = {0};
    bool ok = num_integer_part(rt->ar, &whole, a);
    const size_t count = whole.size > 0 ? (big_bits(&whole) + 7) / 8 : 1;
    uint8_t *const bytes = ok ? mem_alloc(count) : NULL;
    ok = ok && (bytes != NULL || fault_no_memory(&rt->ar->fault)) &&
         big_to_digits(rt->ar, bytes, count, &whole, 256) &&
         printer_raw(rt->ar, &rt->out, (text){(const char *)bytes, count});
    mem_free(bytes);
    big_free(&whole);
    return ok;
}

static bool print_value(vm *m, opcode op, const value *v) {
    runtime *const rt = &m->rt;
    if (value_is_string(v))
        return (op == OP_STREAM        ? printer_raw
                : value_is_verbatim(v) ? printer_unwrapped
                : op == OP_PRINT_TEXT  ? printer_text
                                       : printer_escaped)(rt->ar, &rt->out, value_text(v));
    if (op != OP_STREAM)
        return runtime_print_value(rt, v, rt->obase, &rt->style);
    if (value_is_num(v))
        return stream_number(rt, &v->number);
    return value_require_integer(rt, &m->settled, v, "what is streamed") &&
           stream_number(rt, &m->settled);
}

/* ---- Results at the prompt ---- */

static bool print_ends(runtime *rt, text whole) {
    const size_t columns = platform_terminal_size().columns - 1;
    return printer_abridged(rt->ar, &rt->out, whole, columns) && printer_newline(rt->ar, &rt->out);
}

/* The point may be in the part that is left out. */
static void note_digits(const runtime *rt, const num_text *number) {
    static const char way[] = "to see them all, type print last";
    const char *const point = memchr(number->bytes, '.', number->length);
    const char *const end = number->bytes + number->length;
    if (point == NULL || rt->obase != 10) {
        report_aside(rt->report, "note:", "%zu digits; %s", number->digit_count, way);
        return;
    }
    const char *const exponent = memchr(point, 'e', (size_t)(end - point));
    report_aside(rt->report, "note:", "%zu digits, %td after the point; %s", number->digit_count,
                 (exponent != NULL ? exponent : end) - point - 1, way);
}

static bool print_numeric_result(runtime *rt, const value *v) {
    const num_text *const number = &rt->out.digits;
    const bool may_wrap = value_is_num(v) && printer_may_wrap(rt->obase, &rt->style);
    if (!runtime_format(rt, v, rt->obase, &rt->style) || !value_copy(rt->ar, rt->last, v))
        return false;
    if (!printer_overflows_screen(&rt->out, number->length, may_wrap))
        return printer_digits(rt->ar, &rt->out, may_wrap) && printer_newline(rt->ar, &rt->out);
    const bool ok = print_ends(rt, (text){number->bytes, number->length});
    if (ok)
        note_digits(rt, number);
    printer_trim(&rt->out);
    return ok;
}

/* Such as a long fraction(x). Text of several lines was laid out to be read. */
static bool is_one_long_line(const runtime *rt, const value *string) {
    const text t = value_text(string);
    return printer_overflows_screen(&rt->out, t.length, !value_is_verbatim(string)) &&
           memchr(t.bytes, '\n', t.length) == NULL && memchr(t.bytes, '\\', t.length) == NULL;
}

static RARE bool print_result(vm *m, const value *v) {
    runtime *const rt = &m->rt;
    if (value_is_numeric(v) && !rt->out.is_muted)
        return print_numeric_result(rt, v);
    if (!value_is_string(v) || !is_one_long_line(rt, v))
        return print_value(m, OP_PRINT_LINE, v) && printer_newline(rt->ar, &rt->out);
    if (!print_ends(rt, value_text(v)))
        return false;
    report_aside(rt->report, "note:", "%zu bytes; to see them all, put print before it",
                 value_text(v).length);
    return true;
}

bool vm_output(vm *m, const instruction *i) {
    runtime *const rt = &m->rt;
    const value *const v = vm_value(m, i->a);
    vm_set_site(m, i);
    if (v == NULL || (value_form(v) != NUM_WORD && !vm_flush_and_poll(m)))
        return false;
    const bool ends_line = i->op == OP_PRINT_LINE;
    if (UNLIKELY(rt->out.is_muted) && ends_line && value_is_numeric(v) &&
        !value_copy(rt->ar, &m->verdict, v))
        return false;
    const bool ok =
        UNLIKELY(m->abridges) && ends_line
            ? print_result(m, v)
            : print_value(m, i->op, v) && (!ends_line || printer_newline(rt->ar, &rt->out));
    return ok && (!m->flushes_at_once || printer_flush(rt->ar, &rt->out));
}
