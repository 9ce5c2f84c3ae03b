/* The four operations, remainder and square root, with bc's rules for the result's places. */
#include "decimal/long.h"
#include "decimal/small.h"

bool num_negate(arith *ar, num *r, const num *a) {
    if (small_negate(r, a))
        return true;
    if (!num_copy(ar, r, a))
        return false;
    big_negate(r->heap);
    return true;
}

/* Multiplies *x by 10^shift, or *y by 10^-shift, in r's spare. */
static inline bool align(arith *ar, const num *r, const big **x, const big **y, int64_t shift) {
    if (shift == 0)
        return true;
    const big **const shifted = shift > 0 ? x : y;
    const big *const operand = *shifted;
    *shifted = num_spare(r);
    return big_mul_pow10(ar, num_spare(r), operand, (uint64_t)(shift > 0 ? shift : -shift));
}

static inline bool sum(arith *ar, num *r, const num *a, const num *b, bool subtract) {
    if (num_is_small(a) && small_add(r, a, b, subtract))
        return true;
    num_view a_view, b_view;
    const big *x = num_operand(&a_view, a), *y = num_operand(&b_view, b);
    return num_begin(ar, r) &&
           num_finish(r,
                      align(ar, r, &x, &y, (int64_t)num_scale(b) - num_scale(a)) &&
                          (subtract ? big_sub : big_add)(ar, r->heap, x, y),
                      greater_scale(num_scale(a), num_scale(b)));
}

bool num_add(arith *ar, num *r, const num *a, const num *b) {
    return sum(ar, r, a, b, false);
}

bool num_sub(arith *ar, num *r, const num *a, const num *b) {
    return sum(ar, r, a, b, true);
}

bool num_mul(arith *ar, num *r, const num *a, const num *b, uint32_t scale) {
    if (num_is_small(a) && small_mul(r, a, b, scale))
        return true;
    if (!num_begin(ar, r))
        return false;
    num_view a_view, b_view;
    const big *const x = num_operand(&a_view, a), *const y = num_operand(&b_view, b);
    const uint32_t places = product_scale(num_scale(a), num_scale(b), scale);
    const uint32_t surplus = num_scale(a) + num_scale(b) - places;
    const bool ok = surplus == 0 ? big_mul(ar, r->heap, x, y)
                                 : big_mul(ar, num_spare(r), x, y) &&
                                       big_div_pow10(ar, r->heap, num_spare(r), surplus);
    return num_finish(r, ok, places);
}

static bool divide(arith *ar, num *r, const num *a, const num *b, uint32_t scale, bool remainder,
                   uint32_t places) {
    num_view a_view, b_view;
    const big *x = num_operand(&a_view, a), *y = num_operand(&b_view, b);
    return num_begin(ar, r) && num_finish(r,
                                          align(ar, r, &x, &y, quotient_shift(a, b, scale)) &&
                                              big_divide(ar, remainder ? NULL : r->heap,
                                                         remainder ? r->heap : NULL, x, y),
                                          places);
}

bool num_div(arith *ar, num *r, const num *a, const num *b, uint32_t scale) {
    if (num_is_zero(b))
        return fault_raise(&ar->fault, "divide by zero");
    return small_div(r, a, b, scale) || divide(ar, r, a, b, scale, false, scale);
}

/* a - (a/b)*b is the remainder of the very division that gives a/b. */
bool num_mod(arith *ar, num *r, const num *a, const num *b, uint32_t scale) {
    if (num_is_zero(b))
        return fault_raise(&ar->fault, "modulo by zero");
    const uint32_t places = greater_scale(scale + num_scale(b), num_scale(a));
    return small_mod(r, a, b, scale) ||
           (num_check_scale(ar, places) && divide(ar, r, a, b, scale, true, places));
}

bool num_sqrt(arith *ar, num *r, const num *a, uint32_t scale) {
    if (num_is_negative(a))
        return fault_raise(&ar->fault, "square root of a negative number");
    const num one = num_of_word(1, 0);
    int32_t order;
    if (!num_compare(ar, &order, a, &one))
        return false;
    if (order == 0 || num_is_zero(a)) {
        num_set_word(r, order == 0, 0);
        return true;
    }
    num_view view;
    const uint32_t places = greater_scale(scale, num_scale(a));
    return num_begin(ar, r) && num_finish(r,
                                          big_mul_pow10(ar, num_spare(r), num_operand(&view, a),
                                                        2 * (uint64_t)places - num_scale(a)) &&
                                              big_sqrt(ar, r->heap, num_spare(r)),
                                          places);
}
