/* Comparisons and logic, as jumps and as values. */
#include "compile/compiler.h"

/* A field that is compared with a string literal is taken as it was typed, even if it is a number,
 * so that `$2 != ""` works on every row. */
static void load_field_as_text(compiler *c, const node *comparison) {
    const node *const a = comparison->child[0], *const b = comparison->child[1];
    if ((a->kind == NODE_FIELD && b->kind == NODE_STRING) ||
        (a->kind == NODE_STRING && b->kind == NODE_FIELD))
        set_field_loading(c, LOAD_AS_TEXT);
}

static void emit_compare_jump(compiler *c, const node *n, bool when, jumps *to, value *a,
                              value *b) {
    const relation holds = when ? n->detail : n->detail ^ 1;
    const bool is_mirrored = holds >= RELATION_GREATER;
    static const uint16_t opcodes[] = {
        [RELATION_EQUAL] = OP_JUMP_IF_EQUAL,  [RELATION_UNEQUAL] = OP_JUMP_UNLESS_EQUAL,
        [RELATION_LESS] = OP_JUMP_IF_LESS,    [RELATION_NOT_LESS] = OP_JUMP_UNLESS_LESS,
        [RELATION_GREATER] = OP_JUMP_IF_LESS, [RELATION_NOT_GREATER] = OP_JUMP_UNLESS_LESS};
    if (holds == RELATION_EQUAL || holds == RELATION_UNEQUAL)
        load_field_as_text(c, n);
    emit_jump(c, n->at, to,
              (instruction){opcodes[holds], .a = is_mirrored ? b : a, .b = is_mirrored ? a : b});
}

static void branch_on_chain(compiler *c, const node *n, bool when, jumps *to) {
    const bool decisive = n->kind == NODE_OR;
    jumps decided_otherwise = {0};
    const node *operand = n->child[0];
    for (; operand != n->last_operand; operand = operand->next)
        compile_branch(c, operand, decisive, when == decisive ? to : &decided_otherwise);
    compile_branch(c, operand, when, to);
    aim_here(c, decided_otherwise);
}

void compile_branch(compiler *c, const node *n, bool when, jumps *to) {
    if (!compile_deeper(c, n->at))
        return;
    const size_t live = c->live;
    if (n->kind == NODE_NOT) {
        compile_branch(c, n->child[0], !when, to);
    } else if (n->kind == NODE_AND || n->kind == NODE_OR) {
        branch_on_chain(c, n, when, to);
    } else if (n->kind == NODE_COMPARE) {
        value *const a = compile_operand(c, n->child[0], n->child[1]->has_effects);
        emit_compare_jump(c, n, when, to, a, compile_value(c, n->child[1], NULL));
    } else {
        emit_jump(c, n->at, to,
                  (instruction){when ? OP_JUMP_UNLESS_ZERO : OP_JUMP_IF_ZERO,
                                .a = compile_value(c, n, NULL)});
    }
    c->live = live;
    c->depth--;
}

/* 1 for the code that falls through to here, and 0 for the jumps. */
static value *emit_truth(compiler *c, const node *n, value *wanted, jumps if_false) {
    value *const r = result_slot(c, n, wanted);
    jumps done = {0};
    emit(c, n->at, (instruction){OP_COPY, .r = r, .a = &c->program->digits[1]});
    emit_jump(c, n->at, &done, (instruction){.op = OP_JUMP});
    aim_here(c, if_false);
    emit(c, n->at, (instruction){OP_COPY, .r = r, .a = &c->program->digits[0]});
    aim_here(c, done);
    return r;
}

value *emit_comparison(compiler *c, const node *n, value *wanted, value *a, value *b) {
    compile_extension(c, n->at, "a comparison outside a condition");
    jumps if_false = {0};
    emit_compare_jump(c, n, false, &if_false, a, b);
    return emit_truth(c, n, wanted, if_false);
}

/* 1, or else the operand that was zero, with its places. */
static value *compile_and(compiler *c, const node *n) {
    const size_t live = c->live;
    jumps done = {0};
    value *r = NULL;
    for (const node *operand = n->child[0]; operand != NULL; operand = operand->next) {
        c->live = live;
        value *const v = compile_value(c, operand, NULL);
        c->live = live;
        r = new_temporary(c, n->at);
        if (v != r)
            emit(c, operand->at, (instruction){OP_COPY, .r = r, .a = v});
        emit_jump(c, operand->at, &done, (instruction){OP_JUMP_IF_ZERO, .a = r});
    }
    emit(c, n->at, (instruction){OP_COPY, .r = r, .a = &c->program->digits[1]});
    aim_here(c, done);
    return r;
}

value *compile_logical(compiler *c, const node *n, value *wanted) {
    if (n->kind == NODE_AND)
        return compile_and(c, n);
    jumps if_false = {0};
    compile_branch(c, n, false, &if_false);
    return emit_truth(c, n, wanted, if_false);
}

value *compile_choice(compiler *c, const node *n) {
    jumps if_false = {0}, done = {0};
    compile_branch(c, n->child[0], false, &if_false);
    value *const r = new_temporary(c, n->at);
    compile_into(c, n->child[1], r);
    emit_jump(c, n->at, &done, (instruction){.op = OP_JUMP});
    aim_here(c, if_false);
    compile_into(c, n->child[2], r);
    aim_here(c, done);
    return r;
}
