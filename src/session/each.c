#include "session/each.h"

#include "session/long_expression.h"

void run_on_rows(session *s, const node *unit) {
    program *const p = &s->program;
    runtime *const rt = &s->vm.rt;
    if (compile_each(p, &s->unit, unit)) {
        const table_source rows = {s->standard_input.name, input_bytes, &s->standard_input};
        rt->table = table_open(s->ar, &rows, &s->table, p->fields, p->field_count);
        if (rt->table == NULL)
            session_give_up(s);
        else
            s->is_over = session_run_code(s, &s->unit) != VM_DONE;
        table_close(rt->table);
        rt->table = NULL;
    }
    code_clear(&s->unit);
}
