/* Arithmetic on values that are numbers, in either mode. Results may be operands too. */
#ifndef RUNTIME_ARITHMETIC_H
#define RUNTIME_ARITHMETIC_H

#include "runtime/runtime.h"

/* Under -x: r = operation(a, b), or operation(a). */
bool value_apply(runtime *rt, value *r, exact_binary *operation, const value *a, const value *b);
bool value_apply_unary(runtime *rt, value *r, exact_unary *operation, const value *a);

/* For a value into which a num of any scale has just been stored. Under -x, makes it exact. */
static inline bool value_adopt(runtime *rt, value *v) {
    return LIKELY(!rt->is_exact) || !value_is_num(v) || num_scale(&v->number) == 0 ||
           value_take_exact(rt->ar, v, exact_of_num(&rt->exact, &v->number));
}

/* These three cut nothing, whatever `scale` is. */
bool value_add(runtime *rt, value *r, const value *a, const value *b);
bool value_sub(runtime *rt, value *r, const value *a, const value *b);
bool value_mul(runtime *rt, value *r, const value *a, const value *b);

/* As `/` divides: cut to `scale` in bc mode. */
bool value_div(runtime *rt, value *r, const value *a, const value *b);

/* *order is negative, zero or positive as a is below, equal to or above b. */
bool value_compare(runtime *rt, int32_t *order, const value *a, const value *b);

bool value_is_integer(runtime *rt, bool *integer, const value *a);

/* For an exact a: r is the integer that it equals. If there is none, the error has that name. */
bool value_require_integer(runtime *rt, num *r, const value *a, const char *name);

/* a, rounded or padded to exactly that many places. */
bool value_to_places(runtime *rt, num *r, const value *a, uint64_t places, num_rounding rounding);

/* a as mantissa * 10^exponent, rounded to digits >= 1 significant digits with halves away from
 * zero. The mantissa has one digit before its point, and is zero only if a is. */
bool value_to_digits(runtime *rt, num *mantissa, int64_t *exponent, const value *a,
                     uint64_t digits);

#endif
