/* Calls of the program's own functions. A call sets aside, on the `saved` stack,
 *
 *     | old values of the parameters and autos | the caller's live temporaries | seed, under -g |
 *
 * and the old bindings of its arrays on the `shadowed` stack. Whatever can fail is done before any
 * variable changes. */
#include "vm/internal.h"

#include "base/memory.h"
#include "decimal/small.h"

#include <string.h>

/* Shallower calls may hold all the memory there is. */
enum { DEEP_RECURSION = 64, KEPT_FRAMES = 256 };

static inline bool is_deep(const vm *m) {
    return m->next_frame - m->frames > DEEP_RECURSION;
}

/* For a value that is small, or no longer needed. */
static RARE void drop_buffer(value *v) {
    value_free(&(value){{.heap = v->number.heap}});
    v->number.heap = NULL;
}

static bool check_arguments(vm *m, const call_site *site, const function *f) {
    const char *const name = site->callee->name;
    if (site->count != f->parameter_count)
        return vm_raise(m, "%.60s() takes %zu argument%s, not %zu", name, f->parameter_count,
                        f->parameter_count == 1 ? "" : "s", site->count);
    for (size_t k = 0; k < site->count; k++) {
        const bool wants_scalar = f->parameter_kinds[k] == LOCAL_SCALAR;
        if (wants_scalar != (site->arguments[k].scalar != NULL))
            return vm_raise(m, "argument %zu of %.60s() must %s", k + 1, name,
                            wants_scalar ? "not be an array" : "be an array, written name[]");
    }
    return true;
}

static bool make_plan(vm *m, call_site *site, function *f) {
    call_plan *const plan = &site->plan;
    const size_t count = f->scalar_count + site->live;
    if (count > plan->room) {
        value **const homes = arena_take(&m->running->memory, count * sizeof(value *));
        if (homes == NULL)
            return fault_no_memory(&m->rt.ar->fault);
        plan->homes = homes;
        plan->room = count;
    }
    for (size_t k = 0; k < count; k++)
        plan->homes[k] =
            k < f->scalar_count ? f->scalars[k] : m->running->temporaries[k - f->scalar_count];
    *plan = (call_plan){f->serial, f, f->code.instructions, plan->homes, count, plan->room};
    return true;
}

/* Makes room for one more frame and that many values. */
static bool grow_stacks(vm *m, size_t values) {
    const size_t depth = vm_depth(m),
                 saved_count = m->saved != NULL ? (size_t)(m->next_saved - m->saved) : 0;
    const size_t old_room = m->saved_room;
    const bool grown = MEM_GROW(m->saved, m->saved_room, saved_count + values) &&
                       MEM_GROW(m->frames, m->frame_room, depth + 1);
    if (m->saved != NULL) {
        memset(m->saved + old_room, 0, (m->saved_room - old_room) * sizeof *m->saved);
        m->next_saved = m->saved + saved_count;
    }
    if (!grown)
        return fault_no_memory(&m->rt.ar->fault);
    m->next_frame = m->frames + depth;
    m->frame_limit = m->frames + (m->frame_room < MAX_CALL_DEPTH ? m->frame_room : MAX_CALL_DEPTH);
    return true;
}

static RARE bool copy_operand(vm *m, value *r, value *v) {
    const value *const held = vm_value(m, v);
    return held != NULL && value_copy(m->rt.ar, r, held);
}

/* Moves a value that nobody needs any more, and copies any other. */
static inline bool take(vm *m, value *r, value *v, bool is_disposable) {
    if (UNLIKELY(value_form(v) != NUM_WORD) && !(is_disposable && value_form(v) <= VALUE_STRING))
        return copy_operand(m, r, v);
    value_move(r, v);
    return true;
}

static void release(array_binding binding) {
    if (binding.is_owned) {
        array_free(binding.elements);
        mem_free(binding.elements);
    }
}

/* A copy of `original`, or an empty array for NULL. */
static bool make_array(vm *m, array_binding *binding, array *original) {
    *binding = (array_binding){mem_zeroed(1, sizeof(array)), true};
    if (binding->elements == NULL)
        return fault_no_memory(&m->rt.ar->fault);
    if (original == NULL || array_copy(m->rt.ar, binding->elements, original))
        return true;
    release(*binding);
    return false;
}

/* All arguments are looked up before any name is bound. */
static RARE bool bind_arrays(vm *m, const call_site *site, const function *f) {
    if (!MEM_GROW(m->shadowed, m->shadowed_room, m->shadowed_count + f->array_count))
        return fault_no_memory(&m->rt.ar->fault);
    array_binding *const fresh = m->shadowed + m->shadowed_count;
    for (size_t made = 0, k = 0; made < f->array_count; made++, k++) {
        while (k < site->count && f->parameter_kinds[k] == LOCAL_SCALAR)
            k++;
        array *const original = k < site->count ? site->arguments[k].array->elements : NULL;
        if (original != NULL && f->parameter_kinds[k] == LOCAL_ARRAY_ALIAS) {
            fresh[made] = (array_binding){original, false};
        } else if (!make_array(m, &fresh[made], original)) {
            while (made > 0)
                release(fresh[--made]);
            return false;
        }
    }
    for (size_t k = 0; k < f->array_count; k++) {
        const array_binding old = *f->arrays[k];
        *f->arrays[k] = fresh[k];
        fresh[k] = old;
        m->waiting_bytes += sizeof old + (old.is_owned ? sizeof(array) + old.elements->bytes : 0);
    }
    m->shadowed_count += f->array_count;
    return true;
}

/* What a call needs only now and then. */
static RARE bool prepare(vm *m, call_site *site, function *f) {
    if (site->plan.serial != f->serial && !(check_arguments(m, site, f) && make_plan(m, site, f)))
        return false;
    if (vm_depth(m) >= MAX_CALL_DEPTH)
        return vm_raise(m, "recursion is too deep: the limit is %d calls", MAX_CALL_DEPTH);
    if (vm_depth(m) > DEEP_RECURSION &&
        m->waiting_bytes + (size_t)(m->next_saved - m->saved) * sizeof(value) > MAX_WAITING_BYTES)
        return vm_raise(m, "recursion is too deep: the limit on its waiting variables is 1 GiB");
    return grow_stacks(m, site->plan.count + 1) && (m->turns_left >= 0 || vm_count_turn(m));
}

static inline void set_aside(vm *m, value *slot, value *v) {
    if (UNLIKELY(value_form(v) != NUM_WORD))
        m->waiting_bytes += value_bytes(v);
    value_move(slot, v);
}

/* The slot holds the argument, and then the variable's old value. */
static inline void bind(vm *m, value *slot, value *variable) {
    const uint64_t shape = slot->number.shape;
    if (LIKELY((shape | variable->number.shape) <= NUM_MAX_SCALE)) {
        const int64_t low = slot->number.low;
        num_set_word(&slot->number, variable->number.low, num_scale(&variable->number));
        num_set_word(&variable->number, low, (uint32_t)shape);
        return;
    }
    m->waiting_bytes += value_bytes(variable);
    if (num_is_small(&variable->number) && num_is_small(&slot->number)) {
        num argument = {0};
        small_copy(&argument, &slot->number);
        small_copy(&slot->number, &variable->number);
        small_copy(&variable->number, &argument);
        return;
    }
    const value argument = *slot;
    *slot = *variable;
    *variable = argument;
    /* A small number may sit on the buffer of an earlier, long one, which must not pile up. */
    if (is_deep(m) && num_is_small(&slot->number))
        drop_buffer(slot);
}

const instruction *vm_call(vm *m, const instruction *i) {
    call_site *const site = i->site;
    const call_plan *const plan = &site->plan;
    function *const defined = site->callee->function;
    if (defined == NULL || site->bound != NULL)
        return vm_call_builtin(m, i);
    if (UNLIKELY(--m->turns_left < 0 || plan->serial != defined->serial ||
                 m->next_frame == m->frame_limit || m->waiting_bytes > MAX_WAITING_BYTES ||
                 plan->count >= (size_t)(m->saved + m->saved_room - m->next_saved)) &&
        !prepare(m, site, defined))
        return NULL;

    function *const f = plan->function;
    frame *const top = m->next_frame;
    top->call = i;
    top->homes = plan->homes;
    top->home_count = plan->count;
    top->caller = m->running;
    top->waiting_bytes = m->waiting_bytes;
    top->caller_base = m->running->base;
    if (UNLIKELY(m->rt.global_stacks))
        top->globals = (saved_globals){m->rt.scale, m->rt.ibase, m->rt.obase, false};

    value *slot = m->next_saved, *past_arguments = slot;
    const value *const past_locals = slot + f->scalar_count, *const past_all = slot + plan->count;
    for (const call_argument *a = site->arguments, *const end = a + site->count; a != end; a++)
        if (a->scalar != NULL && !take(m, past_arguments++, a->scalar, a->is_temporary))
            return NULL;
    if (UNLIKELY(f->array_count > 0) && !bind_arrays(m, site, f))
        return NULL;

    value *const *home = plan->homes;
    while (slot != past_arguments)
        bind(m, slot++, *home++);
    for (; slot != past_locals; home++) {
        set_aside(m, slot++, *home);
        num_set_word(&(*home)->number, 0, 0);
    }
    while (slot != past_all)
        set_aside(m, slot++, *home++);

    m->next_saved = slot;
    m->next_frame = top + 1;
    m->running = &f->code;
    if (UNLIKELY(f->code.base != m->rt.ibase))
        code_rebase(&f->code, m->rt.ibase);
    return plan->entry;
}

bool vm_keep_seed(vm *m) {
    saved_globals *const globals = &m->next_frame[-1].globals;
    if (globals->keeps_seed)
        return true;
    value *const kept = m->next_saved; /* the call made room for it */
    if (value_form(m->rt.seed) == VALUE_UNSET)
        value_set_form(kept, VALUE_UNSET, 0);
    else if (!value_copy(m->rt.ar, kept, m->rt.seed))
        return false;
    m->next_saved++;
    globals->keeps_seed = true;
    return true;
}

static RARE void restore_globals(vm *m, const saved_globals *globals) {
    if (globals->keeps_seed)
        value_move(m->rt.seed, --m->next_saved);
    m->rt.scale = globals->scale;
    m->rt.ibase = globals->ibase;
    m->rt.obase = globals->obase;
}

static RARE void restore_arrays(vm *m, const function *f) {
    for (size_t k = f->array_count; k-- > 0;) {
        release(*f->arrays[k]);
        *f->arrays[k] = m->shadowed[--m->shadowed_count];
    }
}

/* Returns the instruction that made the call. */
IN_LINE const instruction *leave(vm *m) {
    const frame *const top = --m->next_frame;
    const function *const f = top->call->site->plan.function;
    code *const caller = top->caller;
    if (UNLIKELY(m->rt.global_stacks))
        restore_globals(m, &top->globals);
    if (UNLIKELY(f->array_count > 0))
        restore_arrays(m, f);

    value *slot = m->next_saved;
    value *const *const homes = top->homes;
    for (size_t k = top->home_count; k-- > 0;) {
        const bool trades_buffers = value_form(--slot) >= NUM_LONG;
        value_move(homes[k], slot);
        if (UNLIKELY(trades_buffers) && is_deep(m))
            drop_buffer(slot);
    }
    m->next_saved = slot;

    m->waiting_bytes = top->waiting_bytes;
    m->running = caller;
    const uint32_t base = caller == m->unit ? m->rt.ibase : top->caller_base;
    if (UNLIKELY(caller->base != base))
        code_rebase(caller, base);
    return top->call;
}

const instruction *vm_return(vm *m, const instruction *i) {
    if (!take(m, &m->result, i->a, i->detail))
        return NULL;
    const instruction *const call = leave(m);
    value_move(call->r, &m->result);
    return call + 1;
}

void vm_release_stacks(vm *m) {
    for (size_t k = 0; k < m->saved_room; k++)
        value_free(&m->saved[k]);
    value_free(&m->result);
    big_free(&m->residue);
    mem_free(m->saved);
    mem_free(m->frames);
    mem_free(m->shadowed);
    m->saved = m->next_saved = NULL;
    m->frames = m->next_frame = m->frame_limit = NULL;
    m->shadowed = NULL;
    m->saved_room = m->frame_room = m->shadowed_room = 0;
}

void vm_unwind(vm *m) {
    while (m->next_frame != m->frames)
        leave(m);
    if (m->frame_room > KEPT_FRAMES)
        vm_release_stacks(m);
}
