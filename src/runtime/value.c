#include "runtime/value.h"

#include "decimal/long.h"
#include "integer/limbs.h"

#include <string.h>

/* The bytes are laid out as a coefficient, so that they are copied and shared as one. A last byte
 * of 1 keeps the top limb from being zero. */
bool value_set_string(arith *ar, value *r, text string) {
    const size_t size = string.length / sizeof(dot_limb) + 1;
    if (!num_need_heap(ar, &r->number) || !big_prepare(ar, r->number.heap, size))
        return false;
    big *const bytes = r->number.heap;
    bytes->limbs[size - 1] = 0;
    ((uint8_t *)bytes->limbs)[size * sizeof(dot_limb) - 1] = 1;
    if (string.length > 0)
        memcpy(bytes->limbs, string.bytes, string.length);
    big_finish(bytes, size, false);
    num_tidy_heap(&r->number);
    value_set_form(r, VALUE_STRING, (int64_t)string.length);
    r->number.high = 0;
    return true;
}

static void release_exact(void *object) {
    exact_release(object);
}

bool value_take_exact(arith *ar, value *r, const exact *made) {
    if (made == NULL)
        return false;
    const big *const integer = exact_as_integer(made);
    if (integer == NULL && num_begin(ar, &r->number)) {
        num_hold(&r->number, (reference){(void *)made, release_exact});
        value_set_form(r, VALUE_EXACT, 0);
        return true;
    }
    const bool ok = integer != NULL && exact_part_to_num(ar, &r->number, integer);
    exact_release(made);
    return ok;
}

bool value_copy(arith *ar, value *r, const value *v) {
    if (value_is_num(v))
        return num_copy(ar, &r->number, &v->number);
    if (value_form(v) == VALUE_EXACT)
        return value_take_exact(ar, r, exact_retain(num_heap_of(&v->number)->held.object));
    if (r != v && !num_copy_heap(ar, &r->number, &v->number, false))
        return false;
    value_set_form(r, VALUE_STRING, v->number.low);
    r->number.high = v->number.high;
    return true;
}
