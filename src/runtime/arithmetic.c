#include "runtime/arithmetic.h"

static bool are_nums(const value *a, const value *b) {
    return value_is_num(a) && value_is_num(b);
}

bool value_apply(runtime *rt, value *r, exact_binary *operation, const value *a, const value *b) {
    exact_view x, y;
    return value_take_exact(rt->ar, r,
                            operation(&rt->exact, value_as_exact(&x, a), value_as_exact(&y, b)));
}

bool value_apply_unary(runtime *rt, value *r, exact_unary *operation, const value *a) {
    exact_view x;
    return value_take_exact(rt->ar, r, operation(&rt->exact, value_as_exact(&x, a)));
}

bool value_add(runtime *rt, value *r, const value *a, const value *b) {
    return are_nums(a, b) ? num_add(rt->ar, &r->number, &a->number, &b->number)
                          : value_apply(rt, r, exact_add, a, b);
}

bool value_sub(runtime *rt, value *r, const value *a, const value *b) {
    return are_nums(a, b) ? num_sub(rt->ar, &r->number, &a->number, &b->number)
                          : value_apply(rt, r, exact_sub, a, b);
}

bool value_mul(runtime *rt, value *r, const value *a, const value *b) {
    return are_nums(a, b) ? num_mul(rt->ar, &r->number, &a->number, &b->number, NUM_MAX_SCALE)
                          : value_apply(rt, r, exact_mul, a, b);
}

bool value_div(runtime *rt, value *r, const value *a, const value *b) {
    return rt->is_exact ? value_apply(rt, r, exact_div, a, b)
                        : num_div(rt->ar, &r->number, &a->number, &b->number, rt->scale);
}

bool value_compare(runtime *rt, int32_t *order, const value *a, const value *b) {
    exact_view x, y;
    return are_nums(a, b)
               ? num_compare(rt->ar, order, &a->number, &b->number)
               : exact_compare(&rt->exact, order, value_as_exact(&x, a), value_as_exact(&y, b));
}

bool value_is_integer(runtime *rt, bool *integer, const value *a) {
    if (value_is_num(a))
        return num_is_integer(rt->ar, integer, &a->number);
    exact_view x;
    num settled = {0};
    const bool ok = exact_settle_integer(&rt->exact, &settled, integer, value_as_exact(&x, a));
    num_free(&settled);
    return ok;
}

bool value_require_integer(runtime *rt, num *r, const value *a, const char *name) {
    exact_view view;
    const exact *const x = value_as_exact(&view, a);
    bool integer;
    return exact_settle_integer(&rt->exact, r, &integer, x) &&
           (integer || exact_refuse(&rt->exact, name, "be an integer", x));
}

bool value_to_places(runtime *rt, num *r, const value *a, uint64_t places, num_rounding rounding) {
    exact_view x;
    return value_is_num(a)
               ? num_to_places(rt->ar, r, &a->number, places, rounding)
               : exact_to_places(&rt->exact, r, NULL, value_as_exact(&x, a), places, rounding);
}

bool value_to_digits(runtime *rt, num *mantissa, int64_t *exponent, const value *a,
                     uint64_t digits) {
    if (!num_check_scale(rt->ar, digits - 1))
        return false;
    exact_view x;
    if (!value_is_num(a))
        return exact_to_digits(&rt->exact, mantissa, exponent, NULL, value_as_exact(&x, a),
                               (uint32_t)digits);
    *exponent = 0;
    if (num_is_zero(&a->number))
        return num_to_places(rt->ar, mantissa, &a->number, digits - 1, NUM_CUT);
    const num_style style = {
        .fixed = true, .places = (uint32_t)(digits - 1), .notation = NOTATION_SCIENTIFIC};
    return num_split_exponent(rt->ar, mantissa, exponent, &a->number, &style);
}
