/* Marks the places where a hint may be due. The VM decides from the values (vm/hints.c). */
#include "compile/compiler.h"

#include <string.h>

static void offer(compiler *c, span at, hint h, value *a, value *b) {
    if (c->program->gives_hints && (!c->program->is_exact || h == HINT_LONG_RESULT))
        emit(c, at, (instruction){OP_HINT, .detail = (uint8_t)h, .a = a, .b = b});
}

void hint_at_operator(compiler *c, const node *n, value *a, value *b) {
    switch (n->detail) {
    case OPERATOR_DIV:
        offer(c, n->at, HINT_CUT_DIVISION, a, b);
        break;
    case OPERATOR_MOD:
        offer(c, n->at, HINT_SCALED_REMAINDER, a, b);
        break;
    case OPERATOR_POW:
        offer(c, n->at, HINT_CUT_EXPONENT, a, b);
        break;
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT:
        offer(c, n->at, HINT_DECIMAL_SHIFT, a, b);
        break;
    default:
        break;
    }
}

void hint_at_operand(compiler *c, const node *n, value *v) {
    if (!c->program->gives_hints)
        return;
    const text spelling = text_at(c, n->at);
    if (n->kind == NODE_VARIABLE && !symbol_at(c, n->at)->is_assigned &&
        strspn(spelling.bytes, "0123456789abcdef") >= spelling.length)
        offer(c, n->at, HINT_LOWER_CASE_HEX, v, v);
}

void hint_at_assignment(compiler *c, const node *n) {
    const setting target = n->child[0]->detail;
    if (n->kind != NODE_ASSIGN || n->child[1]->kind != NODE_NUMBER ||
        (target != SETTING_IBASE && target != SETTING_OBASE))
        return;
    const text spelling = text_at(c, n->child[1]->at);
    value *const zero = &c->program->digits[0];
    if (spelling.length == 2 && memcmp(spelling.bytes, "10", 2) == 0)
        offer(c, n->at, HINT_TEN_IN_OTHER_BASE, zero, zero);
}

void hint_after_result(compiler *c, span at, value *printed) {
    offer(c, at, HINT_LONG_RESULT, printed, printed);
}
