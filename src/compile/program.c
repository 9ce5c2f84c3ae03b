#include "compile/compile.h"

#include "base/memory.h"

#include <string.h>

value *program_variable(program *p, text name) {
    symbol *const s = symbols_intern(&p->symbols, name);
    if (s == NULL)
        return NULL;
    s->is_assigned = true;
    return &s->variable;
}

bool program_start(program *p) {
    for (size_t i = 0; i < sizeof p->digits / sizeof *p->digits; i++)
        num_set_word(&p->digits[i].number, (int64_t)i, 0);
    const char *const last_name = p->is_exact ? "ans" : ".";
    symbol *const last = symbols_intern(&p->symbols, (text){last_name, strlen(last_name)});
    p->seed = symbols_intern(&p->symbols, (text){"seed", strlen("seed")});
    if (last == NULL || p->seed == NULL)
        return false;
    p->last = &last->variable;
    value_set_form(&p->seed->variable, VALUE_UNSET, 0);
    p->symbols.start_unset = p->is_exact;
    return true;
}

void program_free(program *p) {
    symbols_free(&p->symbols);
    mem_free(p->fields);
}

const builtin *program_builtin(const program *p, const builtin *candidate) {
    return candidate != NULL && (p->has_mathlib || candidate->name[1] != '\0') ? candidate : NULL;
}
