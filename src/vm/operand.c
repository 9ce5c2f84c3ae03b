/* Operands that are not yet a number or a string. */
#include "vm/internal.h"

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
    const char *const way_out = letter == 'E'   ? "write an exponent with a small e, as in 2.5e-7"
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
    warn_of_letter(m, l, (text){spelling, length});
    const bool may_be_slow = length > SHORT_LITERAL || memchr(spelling, 'e', length) != NULL;
    if ((may_be_slow && !vm_attend(m)) ||
        !num_parse(m->rt.ar, &l->slot.number, spelling, length, m->running->base, m->digits))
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
