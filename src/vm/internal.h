/* The parts of the VM. A function that returns false, or NULL, has left a fault in the arith. */
#ifndef VM_INTERNAL_H
#define VM_INTERNAL_H

#include "base/likely.h"
#include "vm/vm.h"

#define vm_raise(m, ...) fault_raise(&(m)->rt.ar->fault, __VA_ARGS__)

static inline span vm_place(const code *c, const instruction *i) {
    return c->places[i - c->instructions];
}

/* Makes this instruction the place of any warning from the runtime. */
static inline void vm_set_site(vm *m, const instruction *i) {
    const code *const c = m->running;
    const ptrdiff_t index = i - c->instructions;
    m->rt.site = (warning_site){&c->places[index], &c->instructions[index].has_warned};
}

static inline size_t vm_depth(const vm *m) {
    return m->frames != NULL ? (size_t)(m->next_frame - m->frames) : 0;
}

/* ---- operand.c ---- */

const value *vm_resolve(vm *m, value *v);
const num *vm_resolve_number(vm *m, value *v);

/* For an instruction that may be the first to set its operand a. */
void vm_start_from_zero(vm *m, const instruction *i);

/* The number or string in an operand; a literal is read here. */
static inline const value *vm_value(vm *m, value *v) {
    return LIKELY(value_form(v) <= VALUE_STRING) ? v : vm_resolve(m, v);
}

/* The number in an operand. A string is an error. */
const value *vm_numeric(vm *m, value *v);

/* The operand as a num. A string is an error, and so under -x is any number but an integer. */
static inline const num *vm_number(vm *m, value *v) {
    return LIKELY(value_is_num(v)) ? &v->number : vm_resolve_number(m, v);
}

/* ---- What a busy program must do now and then ---- */

/* Comes before any step that may be slow: sends waiting output on its way, and looks for Ctrl-C. */
static inline bool vm_flush_and_poll(vm *m) {
    return printer_flush_soon(m->rt.ar, &m->rt.out) && arith_poll(m->rt.ar);
}

enum { TURNS_UNATTENDED = 1 << 14 };

/* Counts a jump or a call. A loop of quick steps needs attention only every so many turns. */
static inline bool vm_count_turn(vm *m) {
    if (LIKELY(--m->turns_left >= 0))
        return true;
    m->turns_left = TURNS_UNATTENDED;
    return vm_flush_and_poll(m);
}

/* ---- operate.c: instructions in full, for whatever the quick paths leave ---- */

bool vm_arithmetic(vm *m, const instruction *i);
bool vm_unary(vm *m, const instruction *i);
bool vm_pow_unless_modular(vm *m, const instruction *i);
bool vm_pow_mod(vm *m, const instruction *i);
/* base = base^exponent modulo the magnitude of the modulus, with the sign of the power. */
bool vm_modular_power(vm *m, num *base, const num *exponent, const num *modulus);
bool vm_load_element(vm *m, const instruction *i);
bool vm_store_element(vm *m, const instruction *i);
bool vm_compare(vm *m, int32_t *order, value *a, value *b);

/* Compares the operands of a conditional jump. Two strings may be tested for equality. */
bool vm_compare_operands(vm *m, int32_t *order, const instruction *i);

/* ---- exact.c: the same under -x ---- */

bool vm_exact_arithmetic(vm *m, const instruction *i);
bool vm_exact_unary(vm *m, const instruction *i);
bool vm_exact_pow_unless_modular(vm *m, const instruction *i);
bool vm_exact_pow_mod(vm *m, const instruction *i);

/* ---- decimals.c. A `try` that is false has done nothing, and left no fault. ---- */

/* As value_adopt, but it may leave a VALUE_DECIMAL. */
bool vm_adopt_decimal(vm *m, value *v);

/* Makes a fraction or an integer of a VALUE_DECIMAL. */
bool vm_resolve_decimal(vm *m, value *v);

/* For a copy or a binary operation. */
bool vm_try_decimals(vm *m, const instruction *i);
bool vm_try_compare_decimals(int32_t *order, const value *a, const value *b);

/* ---- fields.c ---- */

bool vm_next_row(vm *m, bool *has_row);
bool vm_load_field(vm *m, const instruction *i);

/* Always false: it records why this string cannot be used as a number. */
bool vm_refuse_string(vm *m, const value *string);

/* After a built-in has failed. If it left a field's text as its result, that is the cause. */
void vm_blame_field(vm *m);

/* ---- settings.c ---- */

void vm_load_setting(vm *m, const instruction *i);
bool vm_store_setting(vm *m, const instruction *i);

/* ---- output.c ---- */

bool vm_output(vm *m, const instruction *i);

/* ---- call.c: each returns the next instruction ---- */

const instruction *vm_call(vm *m, const instruction *i);
const instruction *vm_return(vm *m, const instruction *i);
bool vm_keep_seed(vm *m);

/* Leaves every call, as after an error, and gives back what deep recursion took. */
void vm_unwind(vm *m);
void vm_release_stacks(vm *m);

/* ---- native.c ---- */

const instruction *vm_call_builtin(vm *m, const instruction *i);

/* ---- suggest.c ---- */

/* Always false: it records that a name has no function, with a suggestion. */
bool vm_refuse_undefined(vm *m, const symbol *name);

/* Always false: it records that a variable was read before it was set, with a suggestion. */
bool vm_refuse_unset(vm *m, const symbol *name);

/* ---- failure.c ---- */

/* Reports the fault, with its place and the calls that led there. */
void vm_report_failure(vm *m, const instruction *i);

/* ---- hints.c ---- */

void vm_hint(vm *m, const instruction *i);

/* After a built-in has given its result. */
void vm_hint_at_call(vm *m, call_site *site, const builtin_call *call);

#endif
