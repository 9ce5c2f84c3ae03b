/* The rows and fields of --each. */
#include "vm/internal.h"

#include "table/message.h"

/* A string from a field has its row and its place in the program's list as its origin, so that an
 * error can point into the table. */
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
    bool is_number = false;
    if (t == NULL)
        return vm_raise(m, "there is no row here; a field has a value only while --each runs");
    if (!i->detail && !table_number(t, index, &i->r->number, &is_number))
        return blame_table(m);
    if (is_number)
        return vm_adopt_decimal(m, i->r);
    if (!value_set_string(m->rt.ar, i->r, table_text(t, index)))
        return false;
    i->r->number.high = origin_of(t, index);
    return true;
}

bool vm_refuse_string(vm *m, const value *string) {
    if (!value_is_verbatim(string))
        return vm_raise(m, "a string cannot be used as a number");
    const size_t index = (size_t)string->number.high % (1 << PLACE_BITS);
    if (m->rt.table != NULL && string->number.high == origin_of(m->rt.table, index))
        return table_refuse(m->rt.table, index) || blame_table(m);
    return vm_raise(m, "'%s', from line %zu of the table, is not a number",
                    excerpt_of(value_text(string)).text, (size_t)string->number.high >> PLACE_BITS);
}

void vm_blame_field(vm *m) {
    const value *const left = &m->result;
    if (m->rt.ar->fault.kind == FAULT_ERROR && value_is_string(left) && value_is_verbatim(left))
        vm_refuse_string(m, left);
}
