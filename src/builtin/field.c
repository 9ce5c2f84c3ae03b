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

bool field_finish(big *r, uint64_t bits) {
    if (bits % LIMB_BITS != 0)
        r->limbs[bits / LIMB_BITS] &= (UINT64_C(1) << bits % LIMB_BITS) - 1;
    big_finish(r, field_limbs(bits), false);
    return true;
}

bool field_low_bits(arith *ar, big *r, const big *a, uint64_t bits) {
    const big low = big_view(a->limbs, bits < big_bits(a) ? field_limbs(bits) : a->size, false);
    return big_copy(ar, r, &low) && (bits >= big_bits(r) || field_finish(r, bits));
}

bool field_take(arith *ar, big *r, const big *x, uint64_t bytes) {
    if (!field_low_bits(ar, r, x, 8 * bytes))
        return false;
    if (!x->negative || r->size == 0)
        return true;
    const size_t size = field_limbs(8 * bytes);
    if (!big_reserve(ar, r, size))
        return false;
    mpn_zero(r->limbs + r->size, (mp_size_t)(size - r->size));
    mpn_neg(r->limbs, r->limbs, (mp_size_t)size);
    return field_finish(r, 8 * bytes);
}
