/* The instructions that print. */
#include "vm/internal.h"

#include "base/memory.h"
#include "runtime/arithmetic.h"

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
    if (value_is_number(v))
        return stream_number(rt, &v->number);
    return value_settle(rt, &m->settled, v, "what is streamed") && stream_number(rt, &m->settled);
}

bool vm_output(vm *m, const instruction *i) {
    runtime *const rt = &m->rt;
    const value *const v = vm_value(m, i->a);
    vm_set_site(m, i);
    return v != NULL && (value_form(v) == NUM_WORD || vm_attend(m)) && print_value(m, i->op, v) &&
           (i->op != OP_PRINT_LINE || printer_newline(rt->ar, &rt->out)) &&
           (!m->flushes_at_once || printer_flush(rt->ar, &rt->out));
}
