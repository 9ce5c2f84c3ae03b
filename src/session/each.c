#include "session/each.h"

#include "session/long_expression.h"

#include <string.h>

static void flush_output(void *standard_input) {
    const input *const in = standard_input;
    printer_flush_quietly(in->out);
}

void run_on_rows(session *s, const node *unit) {
    program *const p = &s->program;
    runtime *const rt = &s->vm.rt;
    if (compile_each(p, &s->unit, unit)) {
        const table_source rows = {s->standard_input.name, input_bytes, flush_output,
                                   &s->standard_input};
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

/* The program is read as one block, between braces of our own. */
void session_run_each(session *s, const char *program_text) {
    static const char name[] = "<each>";
    s->is_reading_each = true;
    session_run_text(s, name, (text){"{", 1}, true);
    parser_set_in_each(s->parser, true);
    session_run_text(s, name, (text){program_text, strlen(program_text)}, true);
    parser_set_in_each(s->parser, false);
    session_run_text(s, "<end of each>", (text){"}", 1}, false);
    s->is_reading_each = false;
}
