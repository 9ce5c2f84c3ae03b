#include "runtime/value.h"

#include <string.h>

bool value_set_string(arith *ar, value *r, text string) {
    if (!num_need_heap(ar, &r->number) ||
        !big_reserve(ar, r->number.heap, string.length / sizeof(dot_limb) + 1))
        return false;
    r->number.heap->size = 0;
    r->number.heap->negative = false;
    if (string.length > 0)
        memcpy(r->number.heap->limbs, string.bytes, string.length);
    value_set_form(r, VALUE_STRING, (int64_t)string.length);
    return true;
}

bool value_copy(arith *ar, value *r, const value *v) {
    if (value_is_number(v))
        return num_copy(ar, &r->number, &v->number);
    return r == v || value_set_string(ar, r, value_text(v));
}
