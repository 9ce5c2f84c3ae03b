/* Definitions. */
#include "compile/compiler.h"

#include "base/memory.h"

static size_t length_of(const node *list) {
    size_t length = 0;
    for (; list != NULL; list = list->next)
        length++;
    return length;
}

static void declare(compiler *c, function *f, const node *local) {
    symbol *const s = symbol_at(c, local->at);
    const bool is_scalar = local->kind == NODE_VARIABLE;
    uint64_t *const owner = is_scalar ? &s->scalar_of : &s->array_of;
    if (*owner == f->serial)
        compile_error(c, local->at, "%.60s%s is declared twice in this function", s->name,
                      is_scalar ? "" : "[]");
    *owner = f->serial;
    if (is_scalar)
        f->scalars[f->scalar_count++] = &s->variable;
    else
        f->arrays[f->array_count++] = &s->array;
}

static void declare_locals(compiler *c, function *f, const node *definition) {
    const node *const parameters = definition->child[0], *const autos = definition->child[1];
    const size_t most = length_of(parameters) + length_of(autos);
    f->parameter_kinds = compile_allocate(c, definition->at, most * sizeof(local_kind));
    f->scalars = compile_allocate(c, definition->at, most * sizeof(value *));
    f->arrays = compile_allocate(c, definition->at, most * sizeof(array_binding *));
    if (c->failed)
        return;
    for (const node *n = parameters; n != NULL; n = n->next) {
        f->parameter_kinds[f->parameter_count++] = n->kind == NODE_VARIABLE ? LOCAL_SCALAR
                                                   : n->kind == NODE_ARRAY  ? LOCAL_ARRAY
                                                                            : LOCAL_ARRAY_ALIAS;
        declare(c, f, n);
    }
    for (const node *n = autos; n != NULL; n = n->next)
        declare(c, f, n);
}

function *compile_function(program *p, symbol **name, const node *definition) {
    function *const f = mem_zeroed(1, sizeof *f);
    if (f == NULL) {
        report_error(p->report, definition->at, "out of memory");
        return NULL;
    }
    f->serial = ++p->serials;
    f->text = (span){definition->at.start, definition->child[3]->at.end};
    f->is_void = definition->detail;
    compiler c = compiler_for(p, &f->code);
    c.function = f;
    c.name = *name = symbol_at(&c, definition->at);
    declare_locals(&c, f, definition);
    compile_list(&c, definition->child[2]);
    emit(&c, definition->at, (instruction){OP_RETURN, .a = &p->digits[0]});
    if (!c.failed)
        return f;
    function_free(f);
    return NULL;
}
