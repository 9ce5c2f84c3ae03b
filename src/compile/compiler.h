/* The compiler's state, and the emitting of instructions. After the first error, exhausted memory
 * included, every function still returns something usable, so only the top level checks. */
#ifndef COMPILE_COMPILER_H
#define COMPILE_COMPILER_H

#include "base/likely.h"
#include "compile/compile.h"

#include <assert.h>

/* Jumps that wait for their target, chained through their `jump` fields. {0} is none. */
typedef struct jumps {
    int32_t newest; /* 1 more than its index */
} jumps;

typedef struct loop {
    jumps breaks, continues;
} loop;

typedef struct compiler {
    program *program;
    code *code;
    const symbol *name;       /* of the function being compiled; NULL at top level */
    const function *function; /* the same */
    loop *loop;
    value *so_far; /* in a part of a long expression */
    size_t live;   /* temporaries in use */
    size_t depth;
    uintptr_t stack_top; /* at depth 0 */
    uint32_t open_ifs;   /* as in the program */
    bool failed;
    symbol *stand_in; /* any symbol: it takes the place of what could not be made */
} compiler;

/* ---- emit.c ---- */

compiler compiler_for(program *p, code *out);

void compile_error(compiler *c, span at, const char *format, ...) REPORT_FORMAT(3);
void compile_extension(compiler *c, span at, const char *feature);

enum { LEVELS_BETWEEN_CHECKS = 32 };

void compile_check_depth(compiler *c, span at);

/* Counts a level of recursion. If it returns true, undo that with `c->depth--`. */
static inline bool compile_deeper(compiler *c, span at) {
    if (UNLIKELY(c->depth >= LEVELS_BETWEEN_CHECKS))
        compile_check_depth(c, at);
    c->depth += !c->failed;
    return !c->failed;
}

text text_at(const compiler *c, span at);
symbol *symbol_at(compiler *c, span at);

/* From the code's own memory. NULL on failure. */
void *compile_allocate(compiler *c, span at, size_t bytes);

bool compile_make_room(compiler *c, span at);

static inline void emit(compiler *c, span at, instruction i) {
    code *const out = c->code;
    if (UNLIKELY(c->failed || (out->count == out->room && !compile_make_room(c, at))))
        return;
    assert(instruction_is_well_formed(&i));
    out->places[out->count] = at;
    /* Field by field: a wide copy would stall on the stores that have just made `i`. */
    instruction *const next = &out->instructions[out->count++];
    next->op = i.op;
    next->detail = i.detail;
    next->has_warned = false;
    next->jump = i.jump;
    next->r = i.r;
    next->a = i.a;
    next->b = i.b;
}

void emit_jump(compiler *c, span at, jumps *to, instruction i);

/* Aims waiting jumps at an instruction, or at the next one to be emitted. */
void aim_at(const compiler *c, jumps waiting, size_t target);
void aim_here(const compiler *c, jumps waiting);

value *new_temporary(compiler *c, span at);
value *new_literal(compiler *c, span at);
value *new_constant(compiler *c, span at, int64_t integer);

static inline value *result_slot(compiler *c, const node *n, value *wanted) {
    return wanted != NULL ? wanted : new_temporary(c, n->at);
}

/* Whether the value is the temporary most recently taken. */
bool is_newest_temporary(const compiler *c, const value *v);

/* ---- expression.c ---- */

/* Returns where the value will be. That is `wanted` if it is not NULL and comes at no cost; it is
 * written only once every operand has been read. At most one more temporary stays in use. */
value *compile_value(compiler *c, const node *n, value *wanted);

/* The same, safe from whatever is evaluated next if `effects_follow`. */
value *compile_operand(compiler *c, const node *n, bool effects_follow);

void compile_into(compiler *c, const node *n, value *r);

/* Whether the node is +=, -=, ++ or --, which may be the first to set their variable. */
static inline bool starts_from_zero(const node *n) {
    return n->kind != NODE_ARITHMETIC && n->detail <= OPERATOR_SUB;
}

/* r = a op b. Returns r, which is a new temporary if `wanted` is NULL. */
value *emit_arithmetic(compiler *c, const node *n, value *wanted, value *a, value *b);

/* ---- assignment.c ---- */

/* For the four kinds that assign. Without `needs_value` the result is not to be used. */
value *compile_assignment(compiler *c, const node *n, bool needs_value);

/* Of a NODE_VARIABLE or NODE_LAST. */
value *variable_of(compiler *c, const node *n);

/* ---- condition.c ---- */

/* Jumps if the condition's truth is `when`, and falls through if not. */
void compile_branch(compiler *c, const node *n, bool when, jumps *to);

/* The value of c ? a : b. */
value *compile_choice(compiler *c, const node *n);

/* The value of `!`, `&&` or `||`. */
value *compile_logical(compiler *c, const node *n, value *wanted);

/* The value of a comparison whose operands have been compiled. */
value *emit_comparison(compiler *c, const node *n, value *wanted, value *a, value *b);

/* ---- field.c ---- */

/* For the field that was compiled last. */
void set_field_loading(compiler *c, field_loading loading);

/* The place of a NODE_FIELD in the program's list, to which it is added if need be. */
uint32_t field_index(compiler *c, const node *n);

/* ---- statement.c ---- */

void compile_list(compiler *c, const node *first);

/* ---- call.c ---- */

bool is_void_call(compiler *c, const node *n);
value *compile_call(compiler *c, const node *n, value *wanted, bool is_statement);

/* ---- hints.c: each does nothing unless the program gives hints ---- */

void hint_at_operator(compiler *c, const node *n, value *a, value *b);
void hint_at_operand(compiler *c, const node *n, value *v);
void hint_at_call(const compiler *c, call_site *site);
void hint_at_assignment(compiler *c, const node *n);

#endif
