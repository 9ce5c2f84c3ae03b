#include "builtin/field.h"

uint64_t field_signed_bits(const big *x) {
    const uint64_t bits = big_bits(x);
    const bool is_least_of_its_width = x->negative && mpn_scan1(x->limbs, 0) == bits - 1;
    return bits + !is_least_of_its_width;
}

bool field_bytes(invocation *in, uint64_t *bytes, const big *x) {
    if (in->variant == FIELD_GIVEN)
        return count_at(in, in->call->count - 1, bytes) &&
               fault_unless_fits(&in->ar->fault, (double)*bytes, "a field of n bytes");
    *bytes = in->variant;
    if (in->variant >= FIELD_UNSIGNED) {
        const uint64_t bits = in->variant == FIELD_SIGNED ? field_signed_bits(x) : big_bits(x);
        for (*bytes = 1; 8 * *bytes < bits;)
            *bytes *= 2;
    }
    return true;
}

bool field_wrap(arith *ar, big *r, const big *x, uint64_t bytes) {
    if (!x->negative)
        return big_copy(ar, r, x);
    return big_set_limb(ar, r, 1) && big_shift_left(ar, r, r, 8 * bytes) && big_add(ar, r, r, x);
}
