/* Operands that are not yet a number or a string. */
#include "vm/internal.h"

#include "runtime/arithmetic.h"
#include "runtime/exact_literal.h"

#include <inttypes.h>
#include <string.h>

enum { SHORT_LITERAL = 1000 };

/* A lone letter is the usual way to write a base, so it is meant. */
static void warn_of_letter(vm *m, literal *l, text spelling) {
    const uint32_t base = m->running->base;
    const char letter = num_stray_letter(spelling.bytes, spelling.length, base);
    if (letter == '\0' || spelling.length == 1 || l->has_warned)
        return;
    l->has_warned = true;
    const char *const way_out = letter == 'E'
                                    ? "write an exponent with a small e, as in 2.5e-7, or use -x"
                                : letter <= 'F' ? "write hexadecimal after 0x, or set ibase"
                                                : "write names in lower case, and for sizes use -x";
    report_warning(m->rt.report, l->text,
                   "the letter %c is read as a digit of base %" PRIu32 "; %s", letter, base,
                   way_out);
}

static bool read_literal(vm *m, literal *l) {
    const char *const spelling = m->program->source->text + l->text.start;
    const size_t length = l->text.end - l->text.start;
    if (spelling[0] == '"')
        return value_set_string(m->rt.ar, &l->slot, (text){spelling + 1, length - 2});
    const bool may_be_slow =
        length > SHORT_LITERAL || m->rt.is_exact || memchr(spelling, 'e', length) != NULL;
    if (may_be_slow && !vm_flush_and_poll(m))
        return false;
    if (m->rt.is_exact) {
        m->failed_literal = &l->text;
        if (!read_exact_literal(&m->rt, &l->slot, (text){spelling, length}, m->running->base))
            return false;
        m->failed_literal = NULL;
    } else {
        warn_of_letter(m, l, (text){spelling, length});
        if (!num_parse(m->rt.ar, &l->slot.number, spelling, length, m->running->base, m->digits))
            return false;
    }
    code_note_read(m->running, l);
    return true;
}

typedef const exact *constant(exact_context *cx);

/* Under -x, pi and e get their values when they are first read. NULL for any other name. */
static constant *constant_named(const symbol *name) {
    return strcmp(name->name, "pi") == 0 ? exact_pi : strcmp(name->name, "e") == 0 ? exact_e : NULL;
}

static const value *resolve_unset(vm *m, value *v) {
    _Static_assert(offsetof(symbol, variable) == 0, "a variable leads to its symbol");
    const symbol *const name = (symbol *)v;
    if (!m->rt.is_exact || v == m->rt.last)
        return &m->program->digits[0];
    const bool ok = constant_named(name) != NULL
                        ? value_take_exact(m->rt.ar, v, constant_named(name)(&m->rt.exact))
                        : vm_refuse_unset(m, name);
    return ok ? v : NULL;
}

void vm_start_from_zero(vm *m, const instruction *i) {
    if (i->detail && value_form(i->a) == VALUE_UNSET && m->rt.is_exact &&
        constant_named((symbol *)i->a) == NULL)
        num_set_word(&i->a->number, 0, 0);
}

const value *vm_resolve(vm *m, value *v) {
    if (value_form(v) == VALUE_UNSET)
        return resolve_unset(m, v);
    if (value_form(v) == VALUE_DECIMAL)
        return vm_resolve_decimal(m, v) ? v : NULL;
    _Static_assert(offsetof(literal, slot) == 0, "a slot leads to its literal");
    return read_literal(m, (literal *)v) ? v : NULL;
}

const value *vm_numeric(vm *m, value *v) {
    const value *const held = vm_value(m, v);
    return held == NULL || value_is_numeric(held) || vm_refuse_string(m, held) ? held : NULL;
}

const num *vm_resolve_number(vm *m, value *v) {
    const value *const held = vm_numeric(m, v);
    if (held == NULL || value_is_num(held))
        return held != NULL ? &held->number : NULL;
    return value_require_integer(&m->rt, &m->settled, held, "an index or a setting") ? &m->settled
                                                                                     : NULL;
}
