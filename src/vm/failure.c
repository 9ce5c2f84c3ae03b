/* What a run-time error says. */
#include "vm/internal.h"

#include <unistd.h>

enum { INNER_CALLS_SHOWN = 5, OUTER_CALLS_SHOWN = 2 };

static void report_cause(vm *m, const instruction *i) {
    const span at = m->failed_literal != NULL ? *m->failed_literal : vm_place(m->running, i);
    const table *const rows = m->rt.table;
    if (m->is_table_at_fault) {
        printer_flush_quietly(&m->rt.out);
        table_complain(rows);
        m->rt.report->errors++;
        if (i->op != OP_NEXT_ROW)
            report_note(m->rt.report, at, "it is used here");
    } else {
        report_error(m->rt.report, at, "%s", m->rt.ar->fault.message);
        if (rows != NULL && i->op != OP_NEXT_ROW)
            report_aside(m->rt.report, "note:", "in the row at line %zu of the table",
                         table_line(rows));
    }
    m->failed_literal = NULL;
    m->is_table_at_fault = false;
}

void vm_report_failure(vm *m, const instruction *i) {
    if (m->rt.ar->fault.kind == FAULT_INTERRUPTED && isatty(STDERR_FILENO)) {
        /* The terminal has echoed ^C, perhaps in the middle of a number. */
        printer_flush_quietly(&m->rt.out);
        fputc('\n', stderr);
        m->rt.out.column = 0;
    }
    report_cause(m, i);
    for (size_t level = vm_depth(m); level-- > 0;) {
        const frame *const f = &m->frames[level];
        if (vm_depth(m) - level > INNER_CALLS_SHOWN && level > OUTER_CALLS_SHOWN) {
            report_note(m->rt.report, vm_place(f->caller, f->call), "in %zu more calls",
                        level + 1 - OUTER_CALLS_SHOWN);
            level = OUTER_CALLS_SHOWN;
        } else {
            report_note(m->rt.report, vm_place(f->caller, f->call), "in %.60s(), called here",
                        f->call->site->callee->name);
        }
    }
}
