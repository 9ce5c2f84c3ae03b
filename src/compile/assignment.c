/* =, op=, ++ and --. An index is evaluated once, and first. */
#include "compile/compiler.h"

value *variable_of(compiler *c, const node *n) {
    return n->kind == NODE_LAST ? c->program->last : &symbol_at(c, n->at)->variable;
}

/* The right operand of op=, ++ or --. */
static value *compile_change(compiler *c, const node *n) {
    return n->kind == NODE_UPDATE ? compile_value(c, n->child[1], NULL) : &c->program->digits[1];
}

static value *assign_variable(compiler *c, const node *n, bool needs_value) {
    const node *const target = n->child[0];
    value *const variable = variable_of(c, target);
    if (variable == &c->program->seed->variable && c->program->keeps_seed && c->function != NULL)
        emit(c, n->at, (instruction){.op = OP_KEEP_SEED});
    if (n->kind == NODE_ASSIGN) {
        compile_into(c, n->child[1], variable);
        return variable;
    }
    const bool gives_old_value = n->kind == NODE_POSTFIX_STEP && needs_value;
    const size_t live = c->live;
    value *old = compile_value(c, target, NULL);
    if (gives_old_value || (n->kind == NODE_UPDATE && n->child[1]->has_effects)) {
        old = new_temporary(c, n->at);
        emit(c, n->at,
             (instruction){OP_COPY, .detail = starts_from_zero(n), .r = old, .a = variable});
    }
    emit_arithmetic(c, n, variable, old, compile_change(c, n));
    if (gives_old_value)
        return old;
    c->live = live;
    return variable;
}

/* An element or a setting, which is reached through a load and a store. */
static value *assign_indirectly(compiler *c, const node *n, bool needs_value) {
    const node *const target = n->child[0], *const right = n->child[1];
    const bool is_element = target->kind == NODE_ELEMENT;
    const size_t live = c->live;
    instruction load = {OP_LOAD_SETTING, .detail = target->detail};
    if (is_element)
        load = (instruction){
            OP_LOAD_ELEMENT,
            .a = compile_operand(c, target->child[0], right != NULL && right->has_effects),
            .array = &symbol_at(c, target->at)->array};

    value *stored, *result;
    if (n->kind == NODE_ASSIGN) {
        /* Storing ibase changes the literal that was stored. */
        result = stored = compile_operand(c, right, needs_value && !is_element);
    } else {
        load.r = new_temporary(c, n->at);
        emit(c, target->at, load);
        const bool gives_old_value = n->kind == NODE_POSTFIX_STEP && needs_value;
        stored =
            emit_arithmetic(c, n, gives_old_value ? NULL : load.r, load.r, compile_change(c, n));
        result = load.r;
    }

    if (is_element) {
        emit(c, target->at,
             (instruction){OP_STORE_ELEMENT, .stored = stored, .a = load.a, .array = load.array});
    } else {
        hint_at_assignment(c, n);
        emit(c, n->at, (instruction){OP_STORE_SETTING, .detail = target->detail, .a = stored});
        if (n->kind == NODE_PREFIX_STEP)
            emit(c, target->at, load); /* the setting may have been forced into range */
    }

    c->live = live;
    if (!needs_value)
        return result;
    value *const r = new_temporary(c, n->at);
    if (r != result)
        emit(c, n->at, (instruction){OP_COPY, .r = r, .a = result});
    return r;
}

value *compile_assignment(compiler *c, const node *n, bool needs_value) {
    const node *const target = n->child[0];
    if (target->kind == NODE_VARIABLE) {
        symbol *const s = symbol_at(c, target->at);
        s->is_assigned |= c->function == NULL || s->scalar_of != c->function->serial;
    }
    return target->kind == NODE_VARIABLE || target->kind == NODE_LAST
               ? assign_variable(c, n, needs_value)
               : assign_indirectly(c, n, needs_value);
}
