#include "compile/compiler.h"

bool is_void_call(compiler *c, const node *n) {
    if (n->kind != NODE_CALL)
        return false;
    const symbol *const callee = symbol_at(c, n->at);
    const function *const f = callee == c->name ? c->function : callee->function;
    return f != NULL && f->is_void;
}

/* Keywords, and the math library until it is redefined, are bound now, as in GNU bc. */
static const builtin *bind_early(const compiler *c, symbol *callee) {
    if (!callee->is_called)
        callee->builtin = builtin_find(callee->name);
    callee->is_called = true;
    const builtin *const b = program_builtin(c->program, callee->builtin);
    if (b == NULL || callee->function != NULL || callee == c->name)
        return NULL;
    return b->origin != BUILTIN_EXTENSION ? b : NULL;
}

static bool may_show_fields(const call_site *site) {
    return site->callee->builtin != NULL && site->callee->builtin->shows_fields;
}

static void compile_arguments(compiler *c, call_site *site, const node *first) {
    const node *last_with_effects = NULL;
    for (const node *n = first; n != NULL; n = n->next)
        if (n->has_effects)
            last_with_effects = n;
    for (const node *n = first; n != NULL; n = n->next) {
        if (n == last_with_effects)
            last_with_effects = NULL;
        call_argument *const argument = &site->arguments[site->count++];
        const size_t live = c->live;
        if (n->kind == NODE_ARRAY) {
            *argument = (call_argument){.array = &symbol_at(c, n->at)->array};
        } else {
            *argument = (call_argument){.scalar = compile_operand(c, n, last_with_effects != NULL)};
            argument->is_temporary = c->live > live && is_newest_temporary(c, argument->scalar);
            argument->is_variable = n->kind == NODE_VARIABLE;
            argument->field = n->kind == NODE_FIELD ? field_index(c, n) + 1 : 0;
            if (argument->field != 0 && may_show_fields(site))
                set_field_loading(c, LOAD_AMBIGUOUS_AS_TEXT);
        }
    }
}

value *compile_call(compiler *c, const node *n, value *wanted, bool is_statement) {
    symbol *const callee = symbol_at(c, n->at);
    if (is_void_call(c, n) && (!is_statement || n->is_bracketed))
        compile_error(c, n->at, "%.60s() is void, so it has no value to use", callee->name);
    size_t count = 0;
    for (const node *argument = n->child[0]; argument != NULL; argument = argument->next)
        count++;
    call_site *const site =
        compile_allocate(c, n->at, sizeof *site + count * sizeof(call_argument));
    if (site == NULL)
        return &c->stand_in->variable;

    /* Only a function's temporaries can be overwritten by a call, through recursion. */
    const size_t live = c->live;
    *site = (call_site){callee, bind_early(c, callee), .live = c->function != NULL ? live : 0,
                        .is_statement = is_statement};
    hint_at_call(c, site);
    compile_arguments(c, site, n->child[0]);
    if (site->bound != NULL && count == 1 && site->arguments[0].array != NULL)
        compile_extension(c, n->at, "the length of an array");
    c->live = live;
    value *const r = result_slot(c, n, wanted);
    emit(c, n->at, (instruction){OP_CALL, .r = r, .site = site});
    return r;
}
