/* Operands that are not yet a number or a string. */
#include "vm/internal.h"

static bool read_literal(vm *m, literal *l) {
    const char *const spelling = m->rt.report->text->text + l->text.start;
    const size_t length = l->text.end - l->text.start;
    if (spelling[0] == '"')
        return value_set_string(m->rt.ar, &l->slot, (text){spelling + 1, length - 2});
    if (!num_parse(m->rt.ar, &l->slot.number, spelling, length, m->running->base, m->digits))
        return false;
    code_note_read(m->running, l);
    return true;
}

const value *vm_resolve(vm *m, value *v) {
    if (value_form(v) == VALUE_UNSET)
        return &m->program->digits[0];
    _Static_assert(offsetof(literal, slot) == 0, "a slot leads to its literal");
    return read_literal(m, (literal *)v) ? v : NULL;
}

const num *vm_resolve_number(vm *m, value *v) {
    const value *const held = vm_value(m, v);
    if (held == NULL)
        return NULL;
    if (value_is_number(held))
        return &held->number;
    fault_set(&m->rt.ar->fault, FAULT_ERROR, "a string cannot be used as a number");
    return NULL;
}
