#include "runtime/arithmetic.h"

bool value_add(runtime *rt, value *r, const value *a, const value *b) {
    return num_add(rt->ar, &r->number, &a->number, &b->number);
}

bool value_sub(runtime *rt, value *r, const value *a, const value *b) {
    return num_sub(rt->ar, &r->number, &a->number, &b->number);
}

bool value_mul(runtime *rt, value *r, const value *a, const value *b) {
    return num_mul(rt->ar, &r->number, &a->number, &b->number, NUM_MAX_SCALE);
}

bool value_div(runtime *rt, value *r, const value *a, const value *b) {
    return num_div(rt->ar, &r->number, &a->number, &b->number, rt->scale);
}

bool value_compare(runtime *rt, int32_t *order, const value *a, const value *b) {
    return num_compare(rt->ar, order, &a->number, &b->number);
}

bool value_is_integer(runtime *rt, bool *integer, const value *a) {
    return num_is_integer(rt->ar, integer, &a->number);
}

bool value_to_places(runtime *rt, num *r, const value *a, uint64_t places, num_rounding rounding) {
    return num_to_places(rt->ar, r, &a->number, places, rounding);
}

bool value_to_digits(runtime *rt, num *mantissa, int64_t *exponent, const value *a,
                     uint64_t digits) {
    if (!num_check_scale(rt->ar, digits - 1))
        return false;
    *exponent = 0;
    if (num_is_zero(&a->number))
        return num_to_places(rt->ar, mantissa, &a->number, digits - 1, NUM_CUT);
    const num_style style = {
        .fixed = true, .places = (uint32_t)(digits - 1), .notation = NOTATION_SCIENTIFIC};
    return num_split_exponent(rt->ar, mantissa, exponent, &a->number, &style);
}
