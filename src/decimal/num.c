/* Moving between the three forms. */
#include "decimal/long.h"
#include "decimal/small.h"

#include <inttypes.h>

static bool set_if_small(num *r, const big *a, uint32_t scale) {
    if (a->size > 2)
        return false;
    const uint128 magnitude =
        (a->size > 0 ? a->limbs[0] : 0) | (a->size > 1 ? (uint128)a->limbs[1] << 64 : 0);
    return small_set_signed(r, magnitude, a->negative, scale);
}

bool num_finish(num *r, bool computed, uint32_t scale) {
    if (!computed)
        return false;
    if (!set_if_small(r, r->heap, scale))
        r->shape = num_shape(NUM_LONG, scale);
    num_tidy_heap(r);
    return true;
}

bool num_copy(arith *ar, num *r, const num *a) {
    if (small_copy(r, a) || r == a)
        return true;
    if (!num_copy_heap(ar, r, a, num_form_of(r) == NUM_LONG))
        return false;
    r->shape = a->shape;
    return true;
}

bool num_take_big(arith *ar, num *r, big *coefficient, uint32_t scale) {
    if (set_if_small(r, coefficient, scale))
        return true;
    if (!num_begin(ar, r))
        return false;
    if (coefficient->room == 0)
        return num_finish(r, big_copy(ar, r->heap, coefficient), scale);
    if (r->heap->room == 0)
        *r->heap = (big){0}; /* shared limbs must not reach the caller */
    big_swap(r->heap, coefficient);
    return num_finish(r, true, scale);
}

const big *num_coefficient(num_view *view, const num *a) {
    if (!num_is_small(a))
        return a->heap;
    const int128 coefficient = num_small(a);
    const uint128 magnitude = small_magnitude(coefficient);
    view->limbs[0] = (dot_limb)magnitude;
    view->limbs[1] = (dot_limb)(magnitude >> 64);
    view->integer = big_view(view->limbs, 2, coefficient < 0);
    return &view->integer;
}

bool num_check_scale(arith *ar, uint64_t places) {
    return places <= NUM_MAX_SCALE ||
           fault_raise(&ar->fault, "too many decimal places: the limit is %" PRIu32, NUM_MAX_SCALE);
}
