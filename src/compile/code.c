#include "compile/code.h"

#include "base/memory.h"

bool instruction_is_well_formed(const instruction *i) {
    static const struct {
        operand_role r, a, b, jump;
    } roles[] = {
#define OP(name, r, a, b, jump) {ROLE_##r, ROLE_##a, ROLE_##b, ROLE_##jump},
#include "compile/opcodes.h"
#undef OP
    };
    return (i->r == NULL) == (roles[i->op].r == ROLE_UNUSED) &&
           (i->a == NULL) == (roles[i->op].a == ROLE_UNUSED) &&
           (i->b == NULL) == (roles[i->op].b == ROLE_UNUSED) &&
           (i->jump == 0 || roles[i->op].jump == ROLE_OFFSET);
}

void code_rebase(code *c, uint32_t base) {
    for (literal *l = c->read_literals; l != NULL; l = l->next_read)
        value_set_form(&l->slot, VALUE_LITERAL, 0);
    c->read_literals = NULL;
    c->base = base;
}

static void release(value *v) {
    if (v->number.heap != NULL)
        value_free(v);
}

void code_clear(code *c) {
    for (literal *l = c->literals; l != NULL; l = l->next)
        release(&l->slot);
    for (size_t i = 0; i < c->temporary_count; i++)
        release(c->temporaries[i]);
    c->literals = c->read_literals = NULL;
    c->count = c->temporary_count = 0;
    arena_reset(&c->memory);
}

void code_free(code *c) {
    code_clear(c);
    arena_free(&c->memory);
    mem_free(c->instructions);
    mem_free(c->places);
    mem_free(c->temporaries);
    *c = (code){0};
}

void function_free(function *f) {
    if (f != NULL)
        code_free(&f->code);
    mem_free(f);
}
