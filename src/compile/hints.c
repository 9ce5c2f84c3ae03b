/* Marks the places where a hint may be due. The VM decides from the values (vm/hints.c). */
#include "compile/compiler.h"

#include <string.h>

/* A trial repeats the call, so a loop must not go on paying for it. */
enum { TRIALS_OF_A_CALL = 20 };

static bool wants_hints(const compiler *c) {
    return c->program->gives_hints && !c->program->is_exact;
}

static void offer(compiler *c, span at, hint h, value *a, value *b) {
    if (wants_hints(c))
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
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT:
        offer(c, n->at, HINT_DECIMAL_SHIFT, a, b);
        break;
    default:
        break;
    }
}

static bool is_spelt(const compiler *c, const node *n, const char *word) {
    return text_is(text_at(c, n->at), word);
}

static void hint_at_variable(compiler *c, const node *n, value *v) {
    const symbol *const s = symbol_at(c, n->at);
    /* A function also sees the locals of its callers. */
    if (s->is_assigned || (c->function != NULL && s->scalar_of != 0))
        return;
    if (strspn(s->name, "0123456789abcdef") == s->length)
        offer(c, n->at, HINT_LOWER_CASE_HEX, v, v);
    if (is_spelt(c, n, "pi"))
        offer(c, n->at, HINT_UNSET_PI, v, v);
    else if (is_spelt(c, n, "e"))
        offer(c, n->at, HINT_UNSET_E, v, v);
    else if (is_spelt(c, n, "ans"))
        offer(c, n->at, HINT_UNSET_ANS, v, v);
}

void hint_at_operand(compiler *c, const node *n, value *v) {
    if (!wants_hints(c))
        return;
    if (n->kind == NODE_VARIABLE)
        hint_at_variable(c, n, v);
    else if (is_spelt(c, n, "PI"))
        offer(c, n->at, HINT_CAPITAL_PI, v, v);
}

void hint_at_call(const compiler *c, call_site *site) {
    site->hint_trials = wants_hints(c) ? TRIALS_OF_A_CALL : 0;
}

void hint_at_assignment(compiler *c, const node *n) {
    const setting target = n->child[0]->detail;
    if (n->kind != NODE_ASSIGN || n->child[1]->kind != NODE_NUMBER ||
        (target != SETTING_IBASE && target != SETTING_OBASE))
        return;
    value *const zero = &c->program->digits[0];
    if (is_spelt(c, n->child[1], "10"))
        offer(c, n->at, HINT_TEN_IN_OTHER_BASE, zero, zero);
}
