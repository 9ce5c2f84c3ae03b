#include "compile/compiler.h"

static void compile_statement(compiler *c, const node *n, bool ends_unit);

void compile_list(compiler *c, const node *first) {
    for (const node *n = first; n != NULL; n = n->next)
        compile_statement(c, n, false);
}

static void compile_for_effect(compiler *c, const node *n) {
    const size_t live = c->live;
    if (n->kind >= NODE_ASSIGN && n->kind <= NODE_POSTFIX_STEP)
        compile_assignment(c, n, false);
    else if (n->kind == NODE_CALL)
        compile_call(c, n, NULL, !is_void_call(c, n));
    else
        compile_value(c, n, NULL);
    c->live = live;
}

static void emit_result(compiler *c, span at, value *v) {
    emit(c, at, (instruction){OP_PRINT_LINE, .a = v});
}

/* Whether the callee is a void built-in is known only at run time, which then skips the printing.
 */
static void compile_call_statement(compiler *c, const node *n) {
    value *const result = compile_call(c, n, NULL, true);
    if (is_void_call(c, n))
        return;
    const jumps call = {(int32_t)c->code->count};
    emit_result(c, n->at, result);
    aim_here(c, call);
}

static void compile_expression_statement(compiler *c, const node *n) {
    if (n->kind == NODE_STRING && !n->is_bracketed)
        emit(c, n->at, (instruction){OP_PRINT_TEXT, .a = new_literal(c, n->at)});
    else if (n->kind == NODE_CALL)
        compile_call_statement(c, n);
    else if (n->is_silent)
        compile_for_effect(c, n);
    else
        emit_result(c, n->at, compile_value(c, n, NULL));
}

static void compile_output(compiler *c, const node *first, opcode op) {
    for (const node *n = first; n != NULL; n = n->next) {
        value *const v = n->kind == NODE_STRING ? new_literal(c, n->at) : compile_value(c, n, NULL);
        emit(c, n->at, (instruction){(uint16_t)op, .a = v});
        c->live = 0;
    }
}

static void set_failed_if(compiler *c, span at, uint32_t which) {
    emit(c, at,
         (instruction){OP_COPY, .r = &c->program->failed_if, .a = new_constant(c, at, which)});
}

static void compile_if(compiler *c, const node *n, bool ends_unit) {
    const node *const otherwise = n->child[2];
    const uint32_t open = ends_unit && otherwise == NULL ? ++c->open_ifs : 0;
    jumps if_false = {0}, done = {0};
    compile_branch(c, n->child[0], false, &if_false);
    compile_statement(c, n->child[1], open != 0);
    if (otherwise != NULL || open != 0)
        emit_jump(c, n->at, &done, (instruction){.op = OP_JUMP});
    aim_here(c, if_false);
    if (otherwise != NULL)
        compile_statement(c, otherwise, ends_unit);
    else if (open != 0)
        set_failed_if(c, n->at, open);
    aim_here(c, done);
}

static void compile_late_else(compiler *c, const node *n, bool ends_unit) {
    if (!ends_unit || c->open_ifs == 0) {
        compile_error(c, n->at,
                      "this 'else' has no 'if' that it can belong to; one in a loop needs braces");
        return;
    }
    jumps done = {0};
    emit_jump(c, n->at, &done,
              (instruction){OP_JUMP_UNLESS_EQUAL, .a = &c->program->failed_if,
                            .b = new_constant(c, n->at, c->open_ifs--)});
    set_failed_if(c, n->at, 0);
    compile_statement(c, n->child[0], true);
    aim_here(c, done);
}

/* The test stands at the bottom, so that a turn takes one jump. */
static void compile_loop(compiler *c, const node *n) {
    const node *const condition = n->child[0], *const start = n->child[2],
                      *const step = n->child[3];
    loop this = {{0}, {0}}, *const outer = c->loop;
    jumps to_test = {0}, to_body = {0};
    if (start != NULL)
        compile_for_effect(c, start);
    emit_jump(c, n->at, &to_test, (instruction){.op = OP_JUMP});
    const size_t body = c->code->count;
    c->loop = &this;
    compile_statement(c, n->child[1], false);
    c->loop = outer;
    aim_here(c, this.continues);
    if (step != NULL)
        compile_for_effect(c, step);
    aim_here(c, to_test);
    if (condition != NULL)
        compile_branch(c, condition, true, &to_body);
    else
        emit_jump(c, n->at, &to_body, (instruction){.op = OP_JUMP});
    aim_at(c, to_body, body);
    aim_here(c, this.breaks);
}

static void compile_leave_loop(compiler *c, const node *n) {
    const bool is_break = n->kind == NODE_BREAK;
    if (c->loop == NULL)
        compile_error(c, n->at, "'%s' outside a loop", is_break ? "break" : "continue");
    else
        emit_jump(c, n->at, is_break ? &c->loop->breaks : &c->loop->continues,
                  (instruction){.op = OP_JUMP});
}

static void compile_return(compiler *c, const node *n) {
    const node *const result = n->child[0];
    if (c->function == NULL) {
        compile_error(c, n->at, "'return' outside a function");
        return;
    }
    if (c->function->is_void && result != NULL)
        compile_error(c, n->at, "a void function cannot return a value");
    value *const v = result != NULL ? compile_value(c, result, NULL) : &c->program->digits[0];
    const bool is_local = result != NULL && result->kind == NODE_VARIABLE &&
                          symbol_at(c, result->at)->scalar_of == c->function->serial;
    emit(c, n->at,
         (instruction){OP_RETURN, .detail = is_local || is_newest_temporary(c, v), .a = v});
}

/* A statement `ends_unit` if an `else` at the start of the next unit could belong to it. */
static void compile_statement(compiler *c, const node *n, bool ends_unit) {
    if (!compile_deeper(c, n->at))
        return;
    switch (n->kind) {
    case NODE_PRINT:
    case NODE_STREAM:
        compile_output(c, n->child[0], n->kind == NODE_PRINT ? OP_PRINT_ITEM : OP_STREAM);
        break;
    case NODE_BLOCK:
        compile_list(c, n->child[0]);
        break;
    case NODE_IF:
        compile_if(c, n, ends_unit);
        break;
    case NODE_LATE_ELSE:
        compile_late_else(c, n, ends_unit);
        break;
    case NODE_LOOP:
        compile_loop(c, n);
        /* An `if` inside a loop that has already run cannot be given an `else`. */
        if (ends_unit && (n->child[1]->kind == NODE_IF || n->child[1]->kind == NODE_LOOP))
            c->open_ifs = 0;
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        compile_leave_loop(c, n);
        break;
    case NODE_RETURN:
        compile_return(c, n);
        break;
    case NODE_HALT:
        emit(c, n->at, (instruction){.op = OP_HALT});
        break;
    default:
        compile_expression_statement(c, n->child[0]);
        break;
    }
    c->live = 0;
    c->depth--;
}

bool compile_statements(program *p, code *out, const node *unit) {
    compiler c = compiler_for(p, out);
    c.open_ifs = p->open_ifs;
    if (unit->kind != NODE_LATE_ELSE)
        p->failed_if = (value){0};
    for (const node *n = unit; n != NULL; n = n->next) {
        if (n->kind != NODE_LATE_ELSE)
            c.open_ifs = 0;
        if (n->kind == NODE_IF && n != unit)
            set_failed_if(&c, n->at, 0);
        if (n->kind != NODE_DEFINE)
            compile_statement(&c, n, true);
    }
    emit(&c, unit->at, (instruction){.op = OP_END});
    p->open_ifs = c.failed ? 0 : c.open_ifs;
    return !c.failed;
}

/* A loop like any other, so `continue` goes to the next row and `break` leaves the rest. */
bool compile_each(program *p, code *out, const node *unit) {
    compiler c = compiler_for(p, out);
    loop rows = {{0}, {0}};
    jumps to_body = {0};
    c.loop = &rows;
    emit_jump(&c, unit->at, &rows.continues, (instruction){.op = OP_JUMP});
    const size_t body = out->count;
    compile_list(&c, unit);
    aim_here(&c, rows.continues);
    emit_jump(&c, unit->at, &to_body, (instruction){.op = OP_NEXT_ROW});
    aim_at(&c, to_body, body);
    aim_here(&c, rows.breaks);
    emit(&c, unit->at, (instruction){.op = OP_END});
    p->open_ifs = 0;
    return !c.failed;
}
