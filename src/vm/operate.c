/* Arithmetic, comparison and array instructions, for operands of any kind. */
#include "vm/internal.h"

#include "decimal/small.h"
#include "runtime/arithmetic.h"
#include "runtime/escapes.h"
#include "theory/modular.h"

static bool power(vm *m, const instruction *i, num *r, const num *a, const num *exponent) {
    if (num_scale(exponent) != 0)
        report_warning(m->rt.report, vm_place(m->running, i),
                       "the exponent is cut to an integer; pow(x, y) and -x keep its fraction");
    return num_pow(m->rt.ar, r, a, exponent, m->rt.scale);
}

/* @, << and >> take a count of digits. */
static bool move_point(vm *m, const instruction *i, const num *a, const num *b) {
    arith *const ar = m->rt.ar;
    bool is_integer;
    int64_t count;
    if (!num_is_integer(ar, &is_integer, b) || !num_to_int64(ar, &count, b))
        return false;
    if (!is_integer || count < 0)
        return vm_raise(m, "the count of digits must be an integer, and not negative");
    if (i->op == OP_PLACES)
        return num_to_places(ar, &i->r->number, a, (uint64_t)count, NUM_CUT);
    return num_shift(ar, &i->r->number, a, i->op == OP_SHIFT_LEFT ? count : -count);
}

bool vm_arithmetic(vm *m, const instruction *i) {
    if (m->rt.is_exact)
        return vm_try_decimals(m, i) || vm_exact_arithmetic(m, i);
    const num *const a = vm_number(m, i->a), *const b = a != NULL ? vm_number(m, i->b) : NULL;
    if (b == NULL || !vm_flush_and_poll(m))
        return false;
    arith *const ar = m->rt.ar;
    num *const r = &i->r->number;
    switch (i->op) {
    case OP_ADD:
        return num_add(ar, r, a, b);
    case OP_SUB:
        return num_sub(ar, r, a, b);
    case OP_MUL:
        return num_mul(ar, r, a, b, m->rt.scale);
    case OP_DIV:
        return num_div(ar, r, a, b, m->rt.scale);
    case OP_MOD:
        return num_mod(ar, r, a, b, m->rt.scale);
    case OP_POW:
        return power(m, i, r, a, b);
    default:
        return move_point(m, i, a, b);
    }
}

bool vm_unary(vm *m, const instruction *i) {
    arith *const ar = m->rt.ar;
    if (i->op == OP_COPY || i->op == OP_REPLACE) {
        if (m->rt.is_exact && vm_try_decimals(m, i))
            return true;
        vm_start_from_zero(m, i);
        const value *const v = vm_value(m, i->a);
        if (v == NULL || !vm_flush_and_poll(m) || !value_copy(ar, i->r, v))
            return false;
        if (i->op == OP_REPLACE && num_is_small(&i->r->number) && i->r->number.heap != NULL)
            num_hold(&i->r->number, (reference){0});
        return true;
    }
    if (m->rt.is_exact)
        return vm_exact_unary(m, i);
    const num *const a = vm_number(m, i->a);
    return a != NULL && vm_flush_and_poll(m) &&
           (i->op == OP_NEGATE ? num_negate(ar, &i->r->number, a)
                               : num_to_places(ar, &i->r->number, a, 0, NUM_CUT));
}

/* An integer to a whole power does not depend on `scale`, so it makes no difference when it is
 * computed. */
bool vm_pow_unless_modular(vm *m, const instruction *i) {
    if (m->rt.is_exact)
        return vm_exact_pow_unless_modular(m, i);
    if (vm_number(m, i->a) == NULL || vm_number(m, i->b) == NULL)
        return false;
    num *const base = &i->a->number, *const exponent = &i->b->number;
    const bool can_wait =
        num_scale(base) == 0 && num_scale(exponent) == 0 && !num_is_negative(exponent);
    if (can_wait && (exponent->shape != 0 || !small_pow(base, base, (uint64_t)exponent->low, 0)))
        return true;
    if (!can_wait && !(vm_flush_and_poll(m) && power(m, i, base, base, exponent)))
        return false;
    num_set_word(exponent, 1, 0);
    return true;
}

bool vm_modular_power(vm *m, num *base, const num *exponent, const num *modulus) {
    num_view views[3];
    const big *const b = num_coefficient(&views[0], base);
    const big *const e = num_coefficient(&views[1], exponent);
    const bool negative = b->negative && e->size > 0 && (e->limbs[0] & 1);
    const big magnitude = big_magnitude(b);
    const big divisor = big_magnitude(num_coefficient(&views[2], modulus));
    big *const r = &m->residue;
    if (!modular_pow(m->rt.ar, r, &magnitude, e, &divisor))
        return false;
    if (negative)
        big_negate(r);
    return num_take_big(m->rt.ar, base, r, 0);
}

bool vm_pow_mod(vm *m, const instruction *i) {
    if (m->rt.is_exact)
        return vm_exact_pow_mod(m, i);
    num *const base = &i->a->number;
    const num *const exponent = &i->b->number, *const modulus = vm_number(m, i->modulus);
    if (modulus == NULL || !vm_flush_and_poll(m))
        return false;
    /* A square is quicker to form and divide than to set up for. */
    const bool is_low = exponent->shape == 0 && exponent->low <= 2;
    if (!is_low && m->rt.scale == 0 && num_scale(modulus) == 0 && !num_is_zero(modulus))
        return vm_modular_power(m, base, exponent, modulus);
    const bool is_raised = exponent->shape == 0 && exponent->low == 1;
    return (is_raised || num_is_zero(modulus) || power(m, i, base, base, exponent)) &&
           num_mod(m->rt.ar, base, base, modulus, m->rt.scale);
}

/* As in GNU bc, a fraction is dropped, yet an index between -1 and 1 must be exactly 0. */
static bool index_of(vm *m, size_t *index, value *operand) {
    const num *const a = vm_number(m, operand);
    int64_t whole;
    if (a == NULL || !num_to_int64(m->rt.ar, &whole, a))
        return false;
    *index = (size_t)whole;
    if (whole == 0 && !num_is_zero(a))
        return vm_raise(m, "array index out of range: a fraction between -1 and 1 is no index");
    return *index <= ARRAY_MAX_INDEX ||
           vm_raise(m, "array index out of range: the limits are 0 and %d", ARRAY_MAX_INDEX);
}

bool vm_load_element(vm *m, const instruction *i) {
    size_t index;
    return index_of(m, &index, i->a) && array_load(m->rt.ar, i->r, i->array->elements, index);
}

bool vm_store_element(vm *m, const instruction *i) {
    size_t index;
    const value *const v = vm_value(m, i->stored);
    return v != NULL && vm_flush_and_poll(m) && index_of(m, &index, i->a) &&
           array_store(m->rt.ar, i->array->elements, index, v);
}

bool vm_compare(vm *m, int32_t *order, value *a, value *b) {
    const value *const x = vm_numeric(m, a), *const y = x != NULL ? vm_numeric(m, b) : NULL;
    return y != NULL && vm_flush_and_poll(m) && value_compare(&m->rt, order, x, y);
}

/* A string as `print` would show it, read a byte at a time. */
typedef struct shown_string {
    text piece, rest;
} shown_string;

static shown_string start_showing(const value *v) {
    return value_is_verbatim(v) ? (shown_string){.piece = value_text(v)}
                                : (shown_string){.rest = value_text(v)};
}

/* EOF at the end. */
static int32_t take_shown_byte(shown_string *s) {
    while (s->piece.length == 0 && s->rest.length > 0)
        s->piece = escapes_take(&s->rest);
    if (s->piece.length == 0)
        return EOF;
    const uint8_t byte = (uint8_t)s->piece.bytes[0];
    s->piece = text_after(s->piece, 1);
    return byte;
}

static bool print_alike(const value *a, const value *b) {
    shown_string x = start_showing(a), y = start_showing(b);
    int32_t byte;
    do {
        byte = take_shown_byte(&x);
        if (byte != take_shown_byte(&y))
            return false;
    } while (byte != EOF);
    return true;
}

bool vm_compare_operands(vm *m, int32_t *order, const instruction *i) {
    if (m->rt.is_exact && vm_try_compare_decimals(order, i->a, i->b))
        return true;
    if (i->op == OP_JUMP_IF_EQUAL || i->op == OP_JUMP_UNLESS_EQUAL) {
        const value *const a = vm_value(m, i->a), *const b = a != NULL ? vm_value(m, i->b) : NULL;
        if (b == NULL)
            return false;
        if (value_is_string(a) && value_is_string(b)) {
            *order = !print_alike(a, b);
            return true;
        }
    }
    return vm_compare(m, order, i->a, i->b);
}
