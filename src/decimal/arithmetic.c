/* The four operations, remainder and square root, with bc's rules for the result's places. */
#include "decimal/long.h"
#include "decimal/small.h"

/* num_finish, with its commonest case in line. */
static inline bool finish(num *r, bool computed, uint32_t scale) {
    if (UNLIKELY(!computed || r->heap->size <= 2))
        return num_finish(r, computed, scale);
    r->shape = num_shape(NUM_LONG, scale);
    num_tidy_heap(r);
    return true;
}

bool num_negate(arith *ar, num *r, const num *a) {
    if (small_negate(r, a))
        return true;
    if (!num_copy(ar, r, a))
        return false;
    big_negate(r->heap);
    return true;
}

/* x + y or x - y, once x is multiplied by 10^shift, or y by 10^-shift. */
static bool sum_aligned(arith *ar, big *r, const big *x, const big *y, int64_t shift,
                        bool subtract) {
    big padded = {0};
    const bool ok =
        big_mul_pow10(ar, &padded, shift > 0 ? x : y, (uint64_t)(shift > 0 ? shift : -shift)) &&
        (subtract ? big_sub : big_add)(ar, r, shift > 0 ? &padded : x, shift > 0 ? y : &padded);
    big_release(ar, &padded);
    return ok;
}

/* Steps a long r by a word at the same scale, if only its lowest limb changes. */
static inline bool step_in_place(const num *r, const num *word, bool subtract) {
    big *const x = r->heap;
    if (num_form_of(r) != NUM_LONG || word->shape != num_scale(r) || x->room == 0)
        return false;
    const dot_limb step = (dot_limb)small_magnitude(word->low);
    const bool grows = x->negative == ((word->low < 0) != subtract);
    dot_limb lowest;
    if (grows ? __builtin_add_overflow(x->limbs[0], step, &lowest)
              : __builtin_sub_overflow(x->limbs[0], step, &lowest))
        return false;
    x->limbs[0] = lowest;
    return true;
}

static inline bool sum(arith *ar, num *r, const num *a, const num *b, bool subtract) {
    if (num_is_small(a) && small_add(r, a, b, subtract))
        return true;
    if (r == a && step_in_place(r, b, subtract))
        return true;
    if (!num_begin(ar, r))
        return false;
    num_view a_view, b_view;
    const big *const x = num_operand(&a_view, a), *const y = num_operand(&b_view, b);
    const int64_t shift = (int64_t)num_scale(b) - num_scale(a);
    const bool ok = shift == 0 ? (subtract ? big_sub : big_add)(ar, r->heap, x, y)
                               : sum_aligned(ar, r->heap, x, y, shift, subtract);
    return finish(r, ok, greater_scale(num_scale(a), num_scale(b)));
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
    const bool ok =
        surplus == 0 ? big_mul(ar, r->heap, x, y) : big_scaled_product(ar, r->heap, x, y, surplus);
    return finish(r, ok, places);
}

typedef bool scaled_division(arith *ar, big *r, const big *a, int64_t n, const big *b);

static inline bool divide(arith *ar, num *r, scaled_division *division, const num *a, const num *b,
                          uint32_t scale, uint32_t places) {
    num_view a_view, b_view;
    const big *const x = num_operand(&a_view, a), *const y = num_operand(&b_view, b);
    return num_begin(ar, r) &&
           finish(r, division(ar, r->heap, x, quotient_shift(a, b, scale), y), places);
}

bool num_div(arith *ar, num *r, const num *a, const num *b, uint32_t scale) {
    if (num_is_zero(b))
        return fault_raise(&ar->fault, "divide by zero");
    return (num_is_small(a) && small_div(r, a, b, scale)) ||
           divide(ar, r, big_scaled_quotient, a, b, scale, scale);
}

/* a - (a/b)*b is the remainder of the very division that gives a/b. */
bool num_mod(arith *ar, num *r, const num *a, const num *b, uint32_t scale) {
    if (num_is_zero(b))
        return fault_raise(&ar->fault, "modulo by zero");
    const uint32_t places = greater_scale(scale + num_scale(b), num_scale(a));
    return (num_is_small(a) && small_mod(r, a, b, scale)) ||
           (num_check_scale(ar, places) &&
            divide(ar, r, big_scaled_remainder, a, b, scale, places));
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
    const uint32_t places = greater_scale(scale, num_scale(a));
    if (small_sqrt(r, a, places))
        return true;
    if (!num_begin(ar, r))
        return false;
    num_view view;
    big radicand = {0};
    const bool ok =
        big_mul_pow10(ar, &radicand, num_operand(&view, a), 2 * (uint64_t)places - num_scale(a)) &&
        big_sqrt(ar, r->heap, &radicand);
    big_release(ar, &radicand);
    return num_finish(r, ok, places);
}
