/* Products and powers. */
#include "integer/internal.h"

#include <string.h>

/* The peak for each limb of a product: operands, result and transforms. A lopsided product goes in
 * slices, of up to so many times its shorter operand. */
enum { PRODUCT_PEAK_BYTES = 48, LONGEST_SLICE = 16 };

/* Up to here a product is quicker to copy than to find a buffer for. */
enum { COPIED_PRODUCT_LIMBS = 64 };

/* For a, b != 0 and an r that is apart from both. */
IN_LINE bool multiply(arith *ar, big *r, const big *a, const big *b, size_t zeros) {
    assert(big_is_normal(a) && big_is_apart(r, a));
    assert(big_is_normal(b) && big_is_apart(r, b));
    const size_t size = a->size + b->size + zeros;
    const size_t busy = least_size(size, LONGEST_SLICE * least_size(a->size, b->size));
    if (!big_fits(ar, busy, PRODUCT_PEAK_BYTES, "the product") || !big_prepare(ar, r, size))
        return false;
    big product;
    if (!big_mul_to_limbs(ar, &product, r->limbs + zeros, a, b)) {
        big_set_zero(r);
        return false;
    }
    if (zeros > 0)
        memset(r->limbs, 0, zeros * sizeof(dot_limb));
    r->size = product.size + zeros;
    r->negative = product.negative;
    return true;
}

bool big_mul_into(arith *ar, big *r, const big *a, const big *b) {
    return a->size == 0 || b->size == 0 ? big_set_zero(r) : multiply(ar, r, a, b, 0);
}

static inline bool multiply_on_stack(arith *ar, big *r, const big *a, const big *b) {
    dot_limb limbs[COPIED_PRODUCT_LIMBS];
    big product;
    return big_mul_to_limbs(ar, &product, limbs, a, b) &&
           big_set_short(ar, r, limbs, product.size, product.negative);
}

bool big_mul_shifted(arith *ar, big *r, const big *a, const big *b, size_t zeros) {
    if (a->size == 0 || b->size == 0)
        return big_clear(ar, r);
    big product = {0};
    return big_deliver(ar, r, &product, multiply(ar, &product, a, b, zeros));
}

bool big_mul(arith *ar, big *r, const big *a, const big *b) {
    if (a->size > 1 && b->size > 1)
        return a->size + b->size <= COPIED_PRODUCT_LIMBS ? multiply_on_stack(ar, r, a, b)
                                                         : big_mul_shifted(ar, r, a, b, 0);
    const big *shorter = a->size < b->size ? a : b;
    const big *longer = a->size < b->size ? b : a;
    const big signed_longer = big_view(longer->limbs, longer->size, a->negative != b->negative);
    return big_mul_limb(ar, r, &signed_longer, big_limb(shorter, 0));
}

/* Leaves a^exponent in `power`, for an exponent of at least 1. */
static bool square_and_multiply(arith *ar, big *power, big *other, const big *a,
                                uint64_t exponent) {
    if (!big_copy(ar, power, a))
        return false;
    for (int32_t bit = LIMB_BITS - 2 - __builtin_clzll(exponent); bit >= 0; bit--) {
        if (!big_mul_into(ar, other, power, power))
            return false;
        if ((exponent >> bit & 1) == 0)
            big_swap(power, other);
        else if (!big_mul_into(ar, power, other, a))
            return false;
    }
    return true;
}

/* An upper bound on the memory that a^exponent takes, where a ends in that many zero bits. */
static bool power_fits(arith *ar, const big *a, uint64_t twos, uint64_t exponent) {
    if (exponent < 1 << 10 && a->size < 1 << 6)
        return true;
    const double odd_bits = (big_log2(a) - (double)twos) * (double)exponent;
    const double zero_bits = (double)twos * (double)exponent;
    const double bytes = odd_bits / LIMB_BITS * PRODUCT_PEAK_BYTES + zero_bits / 8;
    return fault_unless_fits(&ar->fault, bytes, "the result");
}

bool big_pow(arith *ar, big *r, const big *a, uint64_t exponent) {
    if (exponent == 0)
        return big_set_limb(ar, r, 1);
    if (a->size == 0)
        return big_clear(ar, r);
    const uint64_t twos = mpn_scan1(a->limbs, 0);
    if (!power_fits(ar, a, twos, exponent))
        return false;
    big odd = {0}, power = {0}, other = {0};
    bool ok = big_shift_right(ar, &odd, a, twos);
    const uint64_t odd_exponent = big_bits(&odd) == 1 ? 2 - exponent % 2 : exponent;
    ok = ok && square_and_multiply(ar, &power, &other, &odd, odd_exponent);
    big_release(ar, &odd);
    big_release(ar, &other);
    ok = ok && (twos == 0 || big_shift_left(ar, &power, &power, twos * exponent));
    return big_deliver(ar, r, &power, ok);
}
