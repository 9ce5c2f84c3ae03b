#include "compile/compile.h"

#include <string.h>

bool program_start(program *p) {
    for (size_t i = 0; i < sizeof p->digits / sizeof *p->digits; i++)
        num_set_word(&p->digits[i].number, (int64_t)i, 0);
    p->seed = symbols_intern(&p->symbols, (text){"seed", strlen("seed")});
    if (p->seed != NULL)
        value_set_form(&p->seed->variable, VALUE_UNSET, 0);
    return p->seed != NULL;
}

void program_free(program *p) {
    symbols_free(&p->symbols);
    value_free(&p->last);
}

const builtin *program_builtin(const program *p, const builtin *candidate) {
    return candidate != NULL && (p->has_mathlib || candidate->name[1] != '\0') ? candidate : NULL;
}
