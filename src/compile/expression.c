/* Operands and arithmetic. */
#include "compile/compiler.h"

_Static_assert(OP_BIT_RIGHT - OP_ADD == OPERATOR_BIT_RIGHT, "opcodes follow binary_operator");

/* bc reads each variable when it is reached, so a later assignment must not show through. */
static value *hold(compiler *c, const node *n, value *v) {
    const value *const digits = c->program->digits;
    if (is_newest_temporary(c, v) || (uintptr_t)v - (uintptr_t)digits < sizeof c->program->digits)
        return v;
    value *const copy = new_temporary(c, n->at);
    emit(c, n->at, (instruction){OP_COPY, .r = copy, .a = v});
    return copy;
}

value *compile_operand(compiler *c, const node *n, bool effects_follow) {
    value *const v = compile_value(c, n, NULL);
    return effects_follow ? hold(c, n, v) : v;
}

void compile_into(compiler *c, const node *n, value *r) {
    const size_t live = c->live;
    value *const v = compile_value(c, n, r);
    if (v != r)
        emit(c, n->at, (instruction){c->program->is_exact ? OP_REPLACE : OP_COPY, .r = r, .a = v});
    c->live = live;
}

value *emit_arithmetic(compiler *c, const node *n, value *wanted, value *a, value *b) {
    value *const r = result_slot(c, n, wanted);
    hint_at_operator(c, n, a, b);
    emit(c, n->at,
         (instruction){(uint16_t)(OP_ADD + n->detail), .detail = starts_from_zero(n), .r = r,
                       .a = a, .b = b});
    if (UNLIKELY(c->program->notes_cuts) && n->detail >= OPERATOR_MUL && n->detail <= OPERATOR_POW)
        emit(c, n->at, (instruction){OP_NOTE_CUT, .a = r});
    return r;
}

static bool is_power_then_remainder(const node *n) {
    const node *const next = n->next;
    return n->kind == NODE_ARITHMETIC && is_power(n->detail) && next->kind == NODE_ARITHMETIC &&
           (next->detail == OPERATOR_MOD || next->detail == OPERATOR_FLOOR_MOD);
}

/* a^b%c, where `a` is ready and no temporary above `live` but its own is in use. */
static value *compile_modular_power(compiler *c, const node *power, value *a, size_t live) {
    const node *const remainder = power->next;
    c->live = live;
    value *const base = new_temporary(c, power->at);
    if (a != base)
        emit(c, power->at, (instruction){OP_COPY, .r = base, .a = a});
    value *const exponent = compile_value(c, power->child[1], NULL);
    c->live = live;
    new_temporary(c, power->at);
    value *const count = new_temporary(c, power->at);
    if (exponent != count)
        emit(c, power->at, (instruction){OP_COPY, .r = count, .a = exponent});
    emit(c, power->at, (instruction){OP_POW_UNLESS_MODULAR, .a = base, .b = count});
    value *const modulus = compile_value(c, remainder->child[1], NULL);
    hint_at_operator(c, remainder, base, modulus);
    emit(c, remainder->at, (instruction){OP_POW_MOD, .modulus = modulus, .a = base, .b = count});
    c->live = live;
    return new_temporary(c, power->at);
}

/* A sum of many terms leans left, as deep as it is long, so this climbs it without recursion. */
static value *compile_binary(compiler *c, const node *top, value *wanted) {
    const size_t live = c->live;
    const node *n = top;
    while (n->kind == NODE_ARITHMETIC || n->kind == NODE_COMPARE)
        n = n->child[0];
    value *left = compile_value(c, n, NULL);
    while (n != top) {
        n = n->next;
        if (n != top && is_power_then_remainder(n)) {
            left = compile_modular_power(c, n, left, live);
            n = n->next;
            continue;
        }
        if (n->child[1]->has_effects)
            left = hold(c, n, left);
        value *const right = compile_value(c, n->child[1], NULL);
        c->live = live;
        left = (n->kind == NODE_COMPARE ? emit_comparison : emit_arithmetic)(
            c, n, n == top ? wanted : NULL, left, right);
    }
    return left;
}

/* Completes an instruction with n's one operand and a result. */
static value *compile_unary(compiler *c, const node *n, value *wanted, instruction i) {
    const size_t live = c->live;
    i.a = n->child[0] != NULL ? compile_value(c, n->child[0], NULL) : NULL;
    c->live = live;
    i.r = result_slot(c, n, wanted);
    emit(c, n->at, i);
    return i.r;
}

static value *compile_field(compiler *c, const node *n, value *wanted) {
    value *const r = result_slot(c, n, wanted);
    emit(c, n->at,
         (instruction){OP_LOAD_FIELD, .r = r, .a = new_constant(c, n->at, field_index(c, n))});
    return r;
}

static value *compile_leaf(compiler *c, const node *n) {
    if (n->kind == NODE_STRING)
        compile_extension(c, n->at, "a string as a value");
    value *const v = n->kind == NODE_NUMBER || n->kind == NODE_STRING ? new_literal(c, n->at)
                                                                      : variable_of(c, n);
    hint_at_operand(c, n, v);
    return v;
}

/* The session takes over at the pause, and leaves the whole expression's value in the temporary. */
static value *compile_long(compiler *c, const node *n) {
    value *const so_far = new_temporary(c, n->at);
    compile_into(c, n->child[0], so_far);
    emit(c, n->at, (instruction){OP_PAUSE, .a = so_far});
    return so_far;
}

static value *compile_by_kind(compiler *c, const node *n, value *wanted) {
    switch (n->kind) {
    case NODE_SETTING:
        return compile_unary(c, n, wanted, (instruction){OP_LOAD_SETTING, .detail = n->detail});
    case NODE_ELEMENT:
        return compile_unary(c, n, wanted,
                             (instruction){OP_LOAD_ELEMENT, .array = &symbol_at(c, n->at)->array});
    case NODE_FIELD:
        return compile_field(c, n, wanted);
    case NODE_NEGATE:
        return compile_unary(c, n, wanted, (instruction){.op = OP_NEGATE});
    case NODE_TRUNCATE:
        return compile_unary(c, n, wanted, (instruction){.op = OP_TRUNCATE});
    case NODE_COMPLEMENT:
        return compile_unary(c, n, wanted, (instruction){.op = OP_COMPLEMENT});
    case NODE_FACTORIAL:
        return compile_unary(c, n, wanted, (instruction){.op = OP_FACTORIAL});
    case NODE_CHOICE:
        return compile_choice(c, n);
    case NODE_CALL:
        return compile_call(c, n, wanted, false);
    case NODE_ARITHMETIC:
    case NODE_COMPARE:
        return compile_binary(c, n, wanted);
    case NODE_LONG:
        return compile_long(c, n);
    case NODE_SO_FAR:
        return c->so_far;
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
        return compile_logical(c, n, wanted);
    case NODE_ASSIGN:
    case NODE_UPDATE:
    case NODE_PREFIX_STEP:
    case NODE_POSTFIX_STEP:
        return compile_assignment(c, n, true);
    default:
        return compile_leaf(c, n);
    }
}

value *compile_value(compiler *c, const node *n, value *wanted) {
    if (!compile_deeper(c, n->at))
        return &c->stand_in->variable;
    value *const v = compile_by_kind(c, n, wanted);
    c->depth--;
    return v;
}

bool compile_part(program *p, code *out, const node *part, value *so_far) {
    compiler c = compiler_for(p, out);
    c.so_far = so_far;
    compile_into(&c, part, so_far);
    emit(&c, part->at, (instruction){.op = OP_END});
    return !c.failed;
}
