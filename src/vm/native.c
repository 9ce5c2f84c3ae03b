/* Calls of built-in functions. */
#include "vm/internal.h"

#include "base/memory.h"
#include "runtime/padding.h"

static bool is_void(const builtin *b, const call_site *site) {
    return b->is_void || (b->is_void_with_one && site->count == 1);
}

static bool may_call(vm *m, const instruction *i, const builtin *b) {
    call_site *const site = i->site;
    if (b == NULL)
        return vm_refuse_undefined(m, site->callee);
    if (is_void(b, site) && !site->is_statement)
        return vm_raise(m, "%s() %s, so it has no value to use", b->name,
                        b->is_void ? "is void" : "with one argument only prints");
    if (b->origin != BUILTIN_EXTENSION || site->has_been_allowed)
        return true;
    if (m->rt.report->strictness == REFUSE_EXTENSIONS)
        return vm_raise(m, "function %s() is not defined: POSIX bc has no such built-in", b->name);
    site->has_been_allowed =
        report_extension(m->rt.report, vm_place(m->running, i), "this built-in function");
    return true;
}

/* Out of line, so that a call of the program's own function is short enough to be inlined. */
RARE const instruction *vm_call_builtin(vm *m, const instruction *i) {
    const call_site *const site = i->site;
    const builtin *const b =
        site->bound != NULL ? site->bound : program_builtin(m->program, site->callee->builtin);
    if (!may_call(m, i, b))
        return NULL;

    if (!MEM_GROW(m->arguments, m->argument_room, site->count)) {
        fault_no_memory(&m->rt.ar->fault);
        return NULL;
    }
    for (size_t k = 0; k < site->count; k++) {
        const call_argument *const given = &site->arguments[k];
        if (given->scalar == NULL) {
            m->arguments[k] = (builtin_argument){.elements = given->array->elements};
            continue;
        }
        m->arguments[k] = (builtin_argument){.scalar = vm_value(m, given->scalar),
                                             .is_variable = given->is_variable};
        const value *const scalar = m->arguments[k].scalar;
        if (scalar == NULL ||
            (value_is_text_field(scalar) && !b->takes_anything && !vm_refuse_string(m, scalar)))
            return NULL;
        if (given->field != 0)
            m->arguments[k].as_typed = table_text(m->rt.table, given->field - 1);
    }
    const builtin_call call = {&m->rt, m->rt.ar, b, m->arguments, site->count, &m->result};
    vm_set_site(m, i);
    if (!vm_flush_and_poll(m))
        return NULL;
    if (!builtin_invoke(&call)) {
        vm_blame_field(m);
        return NULL;
    }
    if (!is_void(b, site)) {
        if (UNLIKELY(site->hint_trials > 0))
            vm_hint_at_call(m, i->site, &call);
        if (UNLIKELY(m->program->notes_cuts))
            padding_note_result(&m->rt, &m->result);
        value_move(i->r, &m->result);
        return i + 1;
    }
    if (m->flushes_at_once && !printer_flush(m->rt.ar, &m->rt.out))
        return NULL;
    return i + (i->jump > 0 ? i->jump : 1);
}
