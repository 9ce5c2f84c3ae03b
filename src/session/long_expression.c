/* A sum of a million terms would take a hundred times its text as a tree and as bytecode. So the
 * parser only checks the rest of such an expression, and the VM pauses there. That text is then
 * parsed, compiled and run a part at a time, each in the memory of the one before. */
#include "session/long_expression.h"

static vm_outcome run_rest(session *s, span rest, value *so_far) {
    parser *const reader = parser_new(&s->text, &s->syntax);
    code part = {0};
    bool had_memory = reader != NULL && parser_start_rest(reader, rest);
    vm_outcome outcome = VM_DONE;
    for (bool is_last = false; had_memory && !is_last && outcome == VM_DONE;) {
        const node *const tree = parser_next_part(reader, &is_last);
        had_memory = tree != NULL;
        if (had_memory)
            outcome = compile_part(&s->program, &part, tree, so_far) ? session_run_code(s, &part)
                                                                     : VM_FAILED;
        code_clear(&part);
    }
    code_free(&part);
    parser_free(reader);
    if (!had_memory)
        report_error(&s->report, rest, "out of memory");
    return had_memory ? outcome : VM_FAILED;
}

vm_outcome session_run_code(session *s, code *unit) {
    for (size_t position = 0;; position++) {
        vm_outcome outcome = vm_run(&s->vm, unit, &position);
        if (outcome != VM_PAUSED)
            return outcome;
        outcome = run_rest(s, unit->places[position], unit->instructions[position].a);
        if (outcome != VM_DONE)
            return outcome;
    }
}
