/* The fields of a table that a program uses. */
#include "compile/compiler.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A name is kept in a symbol, which outlives its text. */
static table_field field_of(compiler *c, const node *n) {
    const span word = {n->at.start + 1, n->at.end};
    const char *const spelling = text_at(c, word).bytes;
    if (isdigit((uint8_t)spelling[0]))
        return (table_field){.number = strtoull(spelling, NULL, 10)};
    const symbol *const s = symbol_at(c, word);
    return (table_field){.name = {s->name, s->length}};
}

uint32_t field_index(compiler *c, const node *n) {
    program *const p = c->program;
    const table_field field = field_of(c, n);
    if (field.name.bytes == NULL && field.number == 0)
        compile_error(c, n->at, "fields are counted from $1");
    for (uint32_t i = 0; i < p->field_count; i++)
        if (p->fields[i].number == field.number && p->fields[i].name.bytes == field.name.bytes)
            return i;
    if (!MEM_GROW(p->fields, p->field_room, p->field_count + 1))
        compile_error(c, n->at, "out of memory");
    if (c->failed)
        return 0;
    p->fields[p->field_count] = field;
    return (uint32_t)p->field_count++;
}

void set_field_loading(compiler *c, field_loading loading) {
    if (c->failed)
        return;
    instruction *load = &c->code->instructions[c->code->count - 1];
    while (load->op != OP_LOAD_FIELD)
        load--;
    load->detail = (uint8_t)loading;
}
