/* The rows and fields of --each. */
#include "vm/internal.h"

#include "base/excerpt.h"

/* The origin of a string from a field, by which an error can point into the table:
 *
 *     | the row's line, from 1 | the field's place in the program's list: PLACE_BITS | */
enum { PLACE_BITS = 24 };

static int64_t origin_of(const table *t, size_t index) {
    return (int64_t)(table_line(t) << PLACE_BITS | index);
}

static bool blame_table(vm *m) {
    m->is_table_at_fault = m->rt.ar->fault.kind == FAULT_ERROR;
    return false;
}

bool vm_next_row(vm *m, bool *has_row) {
    return table_next(m->rt.table, has_row) || blame_table(m);
}

bool vm_load_field(vm *m, const instruction *i) {
    table *const t = m->rt.table;
    const size_t index = (size_t)i->a->number.low;
    datum_kind kind = DATUM_TEXT;
    if (t == NULL)
        return vm_raise(m, "there is no row here; a field has a value only while --each runs");
    if (i->detail != LOAD_AS_TEXT && !table_number(t, index, &i->r->number, &kind))
        return blame_table(m);
    if (kind == DATUM_NUMBER)
        return vm_adopt_decimal(m, i->r);
    if (kind == DATUM_AMBIGUOUS && i->detail == LOAD_STRICTLY)
        return table_refuse(t, index) || blame_table(m);
    if (!value_set_string(m->rt.ar, i->r, table_text(t, index)))
        return false;
    value_set_origin(i->r, origin_of(t, index));
    return true;
}

bool vm_refuse_string(vm *m, const value *string) {
    if (!value_is_text_field(string))
        return vm_raise(m, "a string cannot be used as a number");
    const int64_t origin = value_origin(string);
    const size_t index = (size_t)origin % (1 << PLACE_BITS);
    if (m->rt.table != NULL && origin == origin_of(m->rt.table, index))
        return table_refuse(m->rt.table, index) || blame_table(m);
    const excerpt name = table_field_name(&m->program->fields[index]);
    const size_t line = (size_t)origin >> PLACE_BITS;
    if (value_text(string).length == 0)
        return vm_raise(m, "$%s was empty in line %zu of the table, where a number is needed",
                        name.text, line);
    return vm_raise(m, "$%s was '%s' in line %zu of the table, which is not a number", name.text,
                    excerpt_of(value_text(string)).text, line);
}

void vm_blame_field(vm *m) {
    const value *const left = &m->result;
    if (m->rt.ar->fault.kind == FAULT_ERROR && value_is_text_field(left))
        vm_refuse_string(m, left);
}
