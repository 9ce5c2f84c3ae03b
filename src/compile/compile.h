/* From syntax trees to bytecode. An error is reported here, and changes no function. */
#ifndef COMPILE_COMPILE_H
#define COMPILE_COMPILE_H

#include "compile/symbols.h"
#include "parser/tree.h"
#include "runtime/report.h"
#include "table/table.h"

/* What lasts from one unit to the next. */
typedef struct program {
    symbols symbols;
    const source *source;
    reporter *report;
    bool has_mathlib;
    bool is_exact;
    bool keeps_seed;  /* -g */
    bool notes_cuts;  /* for the warning in runtime/padding.h */
    bool gives_hints; /* for what is compiled from now on */
    value *last;      /* under -x, the variable `ans` */
    table_field *fields;
    size_t field_count, field_room;
    symbol *seed;
    value digits[10]; /* the same in every base */
    uint64_t serials;
    /* A top-level `if` runs at once, though the next unit may begin with its `else`. The last unit
     * ended in `open_ifs` nested ones that lack it, and at run time stores in `failed_if` which of
     * them, counted from 1 at the outside, had a false condition. */
    uint32_t open_ifs;
    value failed_if;
} program;

/* `p` is zeroed but for its source, reporter and flags. False if memory ran out. */
bool program_start(program *p);
void program_free(program *p);

/* A variable that the session sets. NULL if memory ran out. */
value *program_variable(program *p, text name);

/* The built-in that a call of this name reaches while the program defines no such function. */
const builtin *program_builtin(const program *p, const builtin *candidate);

/* Compiles a unit's statements, up to its NODE_DEFINE if it has one, into empty code. */
bool compile_statements(program *p, code *out, const node *unit);

/* The same for statements that run once for each row of the table. */
bool compile_each(program *p, code *out, const node *unit);

/* Compiles a part of a long expression into empty code, which updates *so_far. */
bool compile_part(program *p, code *out, const node *part, value *so_far);

/* NULL after an error. The function refers to its source text, which must be kept. */
function *compile_function(program *p, symbol **name, const node *definition);

#endif
