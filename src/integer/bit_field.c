#include "integer/bit_field.h"

#include "integer/limbs.h"

static size_t field_limbs(uint64_t bits) {
    return (bits + LIMB_BITS - 1) / LIMB_BITS;
}

uint64_t field_signed_bits(const big *x) {
    const uint64_t bits = big_bits(x);
    const bool is_least_of_its_width = x->negative && mpn_scan1(x->limbs, 0) == bits - 1;
    return bits + !is_least_of_its_width;
}

bool field_wrap(arith *ar, big *r, const big *x, uint64_t bytes) {
    if (!x->negative)
        return big_copy(ar, r, x);
    return big_set_limb(ar, r, 1) && big_shift_left(ar, r, r, 8 * bytes) && big_add(ar, r, r, x);
}

/* Makes r the low bits of the limbs just written to it. It cannot fail, and is true. */
static bool field_finish(big *r, uint64_t bits) {
    if (bits % LIMB_BITS != 0)
        r->limbs[bits / LIMB_BITS] &= (UINT64_C(1) << bits % LIMB_BITS) - 1;
    big_finish(r, field_limbs(bits), false);
    return true;
}

bool field_low_bits(arith *ar, big *r, const big *a, uint64_t bits) {
    const bool negative = a->negative;
    const big low = big_view(a->limbs, bits < big_bits(a) ? field_limbs(bits) : a->size, false);
    if (!big_copy(ar, r, &low))
        return false;
    if (bits < big_bits(r))
        field_finish(r, bits);
    r->negative = negative && r->size > 0;
    return true;
}

bool field_take(arith *ar, big *r, const big *x, uint64_t bytes) {
    if (!field_low_bits(ar, r, x, 8 * bytes))
        return false;
    if (!r->negative)
        return true;
    const size_t size = field_limbs(8 * bytes);
    if (!big_reserve(ar, r, size))
        return false;
    mpn_zero(r->limbs + r->size, (mp_size_t)(size - r->size));
    mpn_neg(r->limbs, r->limbs, (mp_size_t)size);
    return field_finish(r, 8 * bytes);
}

bool field_combine(arith *ar, big *r, const big *a, const big *b, bit_logic logic) {
    const size_t size = a->size > b->size ? a->size : b->size;
    if (!big_reserve(ar, r, size))
        return false;
    for (size_t i = 0; i < size; i++) {
        const dot_limb x = big_limb(a, i), y = big_limb(b, i);
        r->limbs[i] = logic == BITS_AND ? x & y : logic == BITS_OR ? x | y : x ^ y;
    }
    return field_finish(r, size * LIMB_BITS);
}

bool field_invert(arith *ar, big *field, uint64_t width) {
    if (!big_reserve(ar, field, field_limbs(width)))
        return false;
    for (size_t i = 0; i < field_limbs(width); i++)
        field->limbs[i] = ~big_limb(field, i);
    return field_finish(field, width);
}

static dot_limb reversed(dot_limb x) {
    x = (x & UINT64_C(0x5555555555555555)) << 1 | (x >> 1 & UINT64_C(0x5555555555555555));
    x = (x & UINT64_C(0x3333333333333333)) << 2 | (x >> 2 & UINT64_C(0x3333333333333333));
    x = (x & UINT64_C(0x0F0F0F0F0F0F0F0F)) << 4 | (x >> 4 & UINT64_C(0x0F0F0F0F0F0F0F0F));
    return __builtin_bswap64(x);
}

bool field_reverse(arith *ar, big *field, big *spare, uint64_t width) {
    const size_t size = field_limbs(width);
    if (!big_reserve(ar, spare, size))
        return false;
    for (size_t i = 0; i < size; i++)
        spare->limbs[size - 1 - i] = reversed(big_limb(field, i));
    return field_finish(spare, size * LIMB_BITS) &&
           big_shift_right(ar, field, spare, size * LIMB_BITS - width);
}

bool field_rotate_left(arith *ar, big *field, big *spare, uint64_t width, uint64_t turn) {
    return big_shift_right(ar, spare, field, width - turn) &&
           field_low_bits(ar, field, field, width - turn) &&
           big_shift_left(ar, field, field, turn) && big_add(ar, field, field, spare);
}
