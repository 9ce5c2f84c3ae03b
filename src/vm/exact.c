/* Arithmetic under -x, for whatever the quick paths leave. Integers keep to the nums of bc mode
 * wherever the result is an integer too. */
#include "vm/internal.h"

#include "decimal/bits.h"
#include "decimal/small.h"
#include "runtime/arithmetic.h"

static bool is_natural(const value *v) {
    return value_is_num(v) && !num_is_negative(&v->number);
}

static bool power(runtime *rt, value *r, const value *a, const value *b) {
    return value_is_num(a) && is_natural(b) ? num_pow(rt->ar, &r->number, &a->number, &b->number, 0)
                                            : value_apply(rt, r, exact_pow, a, b);
}

static bool may_divide_integers(const value *a, const value *b) {
    return value_is_num(a) && value_is_num(b) && !num_is_zero(&b->number);
}

/* A long integer is most often divided by one of its factors, which takes no gcd. */
static bool ratio(runtime *rt, value *r, const value *a, const value *b) {
    if (!may_divide_integers(a, b) || num_is_small(&a->number))
        return value_div(rt, r, a, b);
    num_view x, y;
    big quotient = {0}, rest = {0};
    const bool ok =
        big_divide(rt->ar, &quotient, &rest, num_coefficient(&x, &a->number),
                   num_coefficient(&y, &b->number)) &&
        (rest.size == 0 ? num_take_big(rt->ar, &r->number, &quotient, 0) : value_div(rt, r, a, b));
    big_release(rt->ar, &quotient);
    big_release(rt->ar, &rest);
    return ok;
}

static bool floor_quotient(runtime *rt, value *r, const value *a, const value *b) {
    return may_divide_integers(a, b) && is_natural(a) == is_natural(b)
               ? num_div(rt->ar, &r->number, &a->number, &b->number, 0)
               : value_apply(rt, r, exact_quotient, a, b);
}

static bool floor_remainder(vm *m, value *r, const value *a, const value *b) {
    arith *const ar = m->rt.ar;
    if (!may_divide_integers(a, b))
        return value_apply(&m->rt, r, exact_remainder, a, b);
    if (is_natural(a) == is_natural(b))
        return num_mod(ar, &r->number, &a->number, &b->number, 0);
    num *const rest = &m->settled;
    return num_mod(ar, rest, &a->number, &b->number, 0) &&
           (num_is_zero(rest) ? num_copy(ar, &r->number, rest)
                              : num_add(ar, &r->number, rest, &b->number));
}

/* The integer that a numeric value equals, which may be put in *storage; or NULL. */
static const num *integer_of(runtime *rt, num *storage, const value *v, const char *name) {
    return value_is_num(v)                               ? &v->number
           : value_require_integer(rt, storage, v, name) ? storage
                                                         : NULL;
}

static bool on_bits(runtime *rt, value *r, bits_binary *operation, const value *a, const value *b) {
    static const char name[] = "an operand of a bit operator";
    num storage[2] = {{0}, {0}};
    const num *const x = integer_of(rt, &storage[0], a, name);
    const num *const y = x != NULL ? integer_of(rt, &storage[1], b, name) : NULL;
    const bool ok = y != NULL && operation(rt->ar, &r->number, x, y);
    num_free(&storage[0]);
    num_free(&storage[1]);
    return ok;
}

static bool cut_to_places(vm *m, value *r, const value *a, const value *b) {
    runtime *const rt = &m->rt;
    const num *const count = integer_of(rt, &m->settled, b, "the count of digits");
    int64_t places;
    if (count == NULL || !num_to_int64(rt->ar, &places, count))
        return false;
    if (places < 0)
        return vm_raise(m, "the count of digits must not be negative");
    if (!value_to_places(rt, &m->result.number, a, (uint64_t)places, NUM_CUT) ||
        !value_adopt(rt, &m->result))
        return false;
    value_move(r, &m->result);
    return true;
}

bool vm_exact_arithmetic(vm *m, const instruction *i) {
    vm_start_from_zero(m, i);
    const value *const a = vm_numeric(m, i->a), *const b = a != NULL ? vm_numeric(m, i->b) : NULL;
    if (b == NULL || !vm_flush_and_poll(m))
        return false;
    runtime *const rt = &m->rt;
    switch (i->op) {
    case OP_ADD:
        return value_add(rt, i->r, a, b);
    case OP_SUB:
        return value_sub(rt, i->r, a, b);
    case OP_MUL:
        return value_mul(rt, i->r, a, b);
    case OP_RATIO:
        return ratio(rt, i->r, a, b);
    case OP_FLOOR_DIV:
        return floor_quotient(rt, i->r, a, b);
    case OP_FLOOR_MOD:
        return floor_remainder(m, i->r, a, b);
    case OP_REAL_POW:
        return power(rt, i->r, a, b);
    case OP_BIT_AND:
        return on_bits(rt, i->r, bits_and, a, b);
    case OP_BIT_OR:
        return on_bits(rt, i->r, bits_or, a, b);
    case OP_BIT_LEFT:
        return on_bits(rt, i->r, bits_shift_left, a, b);
    case OP_BIT_RIGHT:
        return on_bits(rt, i->r, bits_shift_right, a, b);
    default:
        return cut_to_places(m, i->r, a, b);
    }
}

bool vm_exact_unary(vm *m, const instruction *i) {
    runtime *const rt = &m->rt;
    const value *const a = vm_numeric(m, i->a);
    if (a == NULL || !vm_flush_and_poll(m))
        return false;
    switch (i->op) {
    case OP_NEGATE:
        return value_is_num(a) ? num_negate(rt->ar, &i->r->number, &a->number)
                               : value_apply_unary(rt, i->r, exact_negate, a);
    case OP_TRUNCATE:
        return cut_to_places(m, i->r, a, &m->program->digits[0]);
    case OP_FACTORIAL:
        return value_apply_unary(rt, i->r, exact_factorial, a);
    default: {
        const num *const x = integer_of(rt, &m->settled, a, "the operand of ~");
        return x != NULL && bits_not(rt->ar, &i->r->number, x);
    }
    }
}

bool vm_exact_pow_unless_modular(vm *m, const instruction *i) {
    if (vm_numeric(m, i->a) == NULL || vm_numeric(m, i->b) == NULL)
        return false;
    num *const base = &i->a->number, *const exponent = &i->b->number;
    const bool can_wait = value_is_num(i->a) && is_natural(i->b);
    if (can_wait && (exponent->shape != 0 || !small_pow(base, base, (uint64_t)exponent->low, 0)))
        return true;
    if (!can_wait && !(vm_flush_and_poll(m) && power(&m->rt, i->a, i->a, i->b)))
        return false;
    num_set_word(exponent, 1, 0);
    return true;
}

bool vm_exact_pow_mod(vm *m, const instruction *i) {
    const value *const modulus = vm_numeric(m, i->modulus);
    if (modulus == NULL || !vm_flush_and_poll(m))
        return false;
    const num *const exponent = &i->b->number;
    const bool is_raised = exponent->shape == 0 && exponent->low == 1;
    const bool is_low = exponent->shape == 0 && exponent->low <= 2;
    const bool is_integer = value_is_num(modulus);
    if (!is_raised && !(is_integer && num_is_zero(&modulus->number)) &&
        !(is_integer && !is_low ? vm_modular_power(m, &i->a->number, exponent, &modulus->number)
                                : power(&m->rt, i->a, i->a, i->b)))
        return false;
    return floor_remainder(m, i->a, i->a, modulus);
}
