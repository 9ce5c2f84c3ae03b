/* The dispatch loop. Each instruction jumps straight to the next one's label, which gives the
 * branch predictor one site for each kind. */
#include "runtime/padding.h"
#include "vm/quick.h"

#include "base/memory.h"

#define RESULT (&i->r->number)
#define A (&i->a->number)
#define B (&i->b->number)

#define DISPATCH() goto *labels[i->op] /* NOLINT(bugprone-macro-parentheses): a statement */

/* Goes on to the next instruction if this one succeeded. */
#define NEXT_IF(succeeded)          \
    do {                            \
        if (UNLIKELY(!(succeeded))) \
            return i;               \
        i++;                        \
        DISPATCH();                 \
    } while (0)

#define JUMP_IF(condition)               \
    do {                                 \
        if (!(condition))                \
            NEXT_IF(true);               \
        if (UNLIKELY(!vm_count_turn(m))) \
            return i;                    \
        i += i->jump;                    \
        DISPATCH();                      \
    } while (0)

#define JUMP_IF_ORDER(relation)                                                 \
    do {                                                                        \
        if (are_like_words(A, B))                                               \
            JUMP_IF(A->low relation B->low);                                    \
        int32_t order;                                                          \
        if (!small_compare(&order, A, B) && !vm_compare_operands(m, &order, i)) \
            return i;                                                           \
        JUMP_IF(order relation 0);                                              \
    } while (0)

#define JUMP_IF_ZERO_IS(truth)                                   \
    do {                                                         \
        if (LIKELY(value_is_num(i->a)))                          \
            JUMP_IF(num_is_zero(A) == (truth));                  \
        int32_t sign;                                            \
        if (!vm_compare(m, &sign, i->a, &m->program->digits[0])) \
            return i;                                            \
        JUMP_IF((sign == 0) == (truth));                         \
    } while (0)

#define GO_TO(destination)                             \
    do {                                               \
        const instruction *const next = (destination); \
        if (UNLIKELY(next == NULL))                    \
            return i;                                  \
        i = next;                                      \
        DISPATCH();                                    \
    } while (0)

/* Returns the instruction at which it stopped: one that stops the VM, or one that failed. */
static const instruction *execute(vm *m, const instruction *i) {
    static const void *const labels[] = {
#define OP(name, ...) &&name, /* NOLINT(bugprone-macro-parentheses): a label */
#include "compile/opcodes.h"
#undef OP
    };
    DISPATCH();

ADD:
    NEXT_IF(quick_add(RESULT, A, B) || other_sum(m, i, false));
SUB:
    NEXT_IF(quick_sub(RESULT, A, B) || other_sum(m, i, true));
MUL:
    NEXT_IF(quick_mul(RESULT, A, B, m->rt.scale) || vm_arithmetic(m, i));
DIV:
    NEXT_IF(quick_div(RESULT, A, B, m->rt.scale) || vm_arithmetic(m, i));
MOD:
    NEXT_IF(quick_mod(RESULT, A, B, m->rt.scale) || vm_arithmetic(m, i));
POW:
REAL_POW:
    NEXT_IF(quick_pow(RESULT, A, B) || vm_arithmetic(m, i));
PLACES:
SHIFT_LEFT:
SHIFT_RIGHT:
    NEXT_IF(vm_arithmetic(m, i));
RATIO:
    NEXT_IF(quick_ratio(RESULT, A, B) || vm_exact_arithmetic(m, i));
FLOOR_DIV:
    NEXT_IF(quick_floor_div(RESULT, A, B) || vm_exact_arithmetic(m, i));
FLOOR_MOD:
    NEXT_IF(quick_floor_mod(RESULT, A, B) || vm_exact_arithmetic(m, i));
BIT_AND:
    NEXT_IF(are_word_integers(A, B) ? quick_word(RESULT, A->low & B->low)
                                    : vm_exact_arithmetic(m, i));
BIT_OR:
    NEXT_IF(are_word_integers(A, B) ? quick_word(RESULT, A->low | B->low)
                                    : vm_exact_arithmetic(m, i));
BIT_LEFT:
    NEXT_IF(quick_bit_left(RESULT, A, B) || vm_exact_arithmetic(m, i));
BIT_RIGHT:
    NEXT_IF(is_short_shift(A, B) ? quick_word(RESULT, A->low >> B->low)
                                 : vm_exact_arithmetic(m, i));

REPLACE:
    NEXT_IF((value_form(i->r) != VALUE_EXACT && small_copy(RESULT, A)) || vm_unary(m, i));
COPY:
    NEXT_IF(small_copy(RESULT, A) || vm_unary(m, i));
NEGATE:
    NEXT_IF(small_negate(RESULT, A) || vm_unary(m, i));
TRUNCATE:
COMPLEMENT:
FACTORIAL:
    NEXT_IF(vm_unary(m, i));

POW_UNLESS_MODULAR:
    NEXT_IF(vm_pow_unless_modular(m, i));
POW_MOD:
    NEXT_IF(quick_pow_mod(m, i) || vm_pow_mod(m, i));

LOAD_ELEMENT:
    NEXT_IF((A->shape == 0 && array_try_load(i->r, i->array->elements, (uint64_t)A->low)) ||
            vm_load_element(m, i));
STORE_ELEMENT:
    NEXT_IF((A->shape == 0 && array_try_store(i->array->elements, (uint64_t)A->low, i->stored)) ||
            vm_store_element(m, i));
LOAD_SETTING:
    vm_load_setting(m, i);
    NEXT_IF(true);
STORE_SETTING:
    NEXT_IF(vm_store_setting(m, i));
LOAD_FIELD:
    NEXT_IF(vm_load_field(m, i));
NEXT_ROW:;
    bool has_row;
    if (!vm_next_row(m, &has_row))
        return i;
    JUMP_IF(has_row);
KEEP_SEED:
    NEXT_IF(vm_keep_seed(m));

JUMP:
    JUMP_IF(true);
JUMP_IF_ZERO:
    JUMP_IF_ZERO_IS(true);
JUMP_UNLESS_ZERO:
    JUMP_IF_ZERO_IS(false);
JUMP_IF_EQUAL:
    JUMP_IF_ORDER(==);
JUMP_UNLESS_EQUAL:
    JUMP_IF_ORDER(!=);
JUMP_IF_LESS:
    JUMP_IF_ORDER(<);
JUMP_UNLESS_LESS:
    JUMP_IF_ORDER(>=);

CALL:
    GO_TO(vm_call(m, i));
RETURN:
    GO_TO(vm_return(m, i));

PRINT_LINE:
PRINT_ITEM:
PRINT_TEXT:
STREAM:
    NEXT_IF(vm_output(m, i));
HINT:
    vm_hint(m, i);
    NEXT_IF(true);
NOTE_CUT:
    padding_note_result(&m->rt, i->a);
    NEXT_IF(true);

PAUSE:
HALT:
END:
    return i;
}

vm_outcome vm_run(vm *m, code *unit, size_t *position) {
    m->unit = m->running = unit;
    if (unit->base != m->rt.ibase)
        code_rebase(unit, m->rt.ibase);
    const instruction *const last = execute(m, unit->instructions + *position);
    if (last->op == OP_PAUSE) {
        *position = (size_t)(last - unit->instructions);
        return VM_PAUSED;
    }
    vm_outcome outcome = last->op == OP_HALT || m->rt.is_exiting ? VM_HALTED : VM_DONE;
    if (outcome == VM_DONE && last->op != OP_END) {
        outcome = m->rt.ar->fault.kind == FAULT_INTERRUPTED ? VM_INTERRUPTED : VM_FAILED;
        if (m->rt.out.failure == 0)
            vm_report_failure(m, last);
    }
    vm_unwind(m);
    return outcome;
}

void vm_free(vm *m) {
    vm_release_stacks(m);
    mem_free(m->arguments);
    value_free(&m->verdict);
    num_free(&m->settled);
    exact_close(&m->rt.exact);
    printer_free(&m->rt.out);
}
