/* Under -x, a short decimal from a table stays a decimal through sums, products and comparisons,
 * which then need no allocation and no gcd. Anything else makes a fraction of it, in vm_resolve. */
#include "vm/internal.h"

#include "decimal/small.h"
#include "runtime/arithmetic.h"

/* A VALUE_DECIMAL is laid out as a NUM_PAIR, even if one word would hold it. */
static void store_decimal(value *r, const num *a) {
    const int128 coefficient = num_small(a);
    r->number.shape = num_shape(VALUE_DECIMAL, num_scale(a));
    r->number.low = (int64_t)coefficient;
    r->number.high = (int64_t)(coefficient >> 64);
}

/* False unless v is a decimal or a short integer. */
static inline bool load_decimal(num *r, const value *v) {
    if (value_form(v) != VALUE_DECIMAL)
        return small_copy(r, &v->number);
    const uint128 coefficient = (uint128)v->number.high << 64 | (uint64_t)v->number.low;
    num_set_small(r, (int128)coefficient, num_scale(&v->number));
    return true;
}

/* `seed` and `digits` are read without the VM, so they never hold a decimal. */
static bool may_hold(const vm *m, const value *r, const num *a) {
    return num_is_small(a) && num_scale(a) > 0 && num_scale(a) <= PAIR_DIGITS && r != m->rt.seed &&
           r != m->rt.digits;
}

bool vm_adopt_decimal(vm *m, value *v) {
    if (!m->rt.is_exact || !may_hold(m, v, &v->number))
        return value_adopt(&m->rt, v);
    store_decimal(v, &v->number);
    return true;
}

bool vm_resolve_decimal(vm *m, value *v) {
    num held = {0};
    load_decimal(&held, v);
    return value_take_exact(m->rt.ar, v, exact_of_num(&m->rt.exact, &held));
}

bool vm_try_decimals(vm *m, const instruction *i) {
    const bool is_copy = i->op == OP_COPY || i->op == OP_REPLACE;
    if (value_form(i->a) != VALUE_DECIMAL && (is_copy || value_form(i->b) != VALUE_DECIMAL))
        return false;
    vm_start_from_zero(m, i);
    num a = {0}, b = {0};
    if (!load_decimal(&a, i->a) || !(is_copy || load_decimal(&b, i->b)))
        return false;
    const bool is_sum = i->op == OP_ADD || i->op == OP_SUB;
    const bool is_done = is_copy || (is_sum && small_add(&a, &a, &b, i->op == OP_SUB)) ||
                         (i->op == OP_MUL && small_mul(&a, &a, &b, NUM_MAX_SCALE));
    if (!is_done || !may_hold(m, i->r, &a))
        return false;
    store_decimal(i->r, &a);
    return true;
}

bool vm_try_compare_decimals(int32_t *order, const value *a, const value *b) {
    num x = {0}, y = {0};
    return load_decimal(&x, a) && load_decimal(&y, b) && small_compare(order, &x, &y);
}
