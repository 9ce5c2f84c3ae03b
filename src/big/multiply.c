/* Products and powers. */
#include "big/internal.h"

/* A product's peak, in bytes for each of its limbs: operands, result and transforms. */
enum { PRODUCT_PEAK_BYTES = 48, UNCHECKED_LIMBS = 1 << 16 };

bool big_mul(arith *ar, big *r, const big *a, const big *b) {
    const bool negative = a->negative != b->negative;
    if (a->size < b->size) {
        const big *longer = b;
        b = a;
        a = longer;
    }
    if (b->size <= 1) {
        const big signed_a = big_view(a->limbs, a->size, negative);
        return big_mul_limb(ar, r, &signed_a, b->size > 0 ? b->limbs[0] : 0);
    }
    const size_t size = a->size + b->size;
    if (size > UNCHECKED_LIMBS &&
        !fault_unless_fits(&ar->fault, (double)size * PRODUCT_PEAK_BYTES, "the product"))
        return false;
    big *product = big_spare(ar, 0, size);
    if (product == NULL)
        return false;
    const dot_status status =
        a->limbs == b->limbs && a->size == b->size
            ? dot_sqr(ar->dot, product->limbs, a->limbs, a->size)
            : dot_mul(ar->dot, product->limbs, a->limbs, a->size, b->limbs, b->size);
    if (status != DOT_OK)
        return arith_check(ar, status);
    big_finish(product, size, negative);
    big_swap(r, product);
    return true;
}

static bool odd_power(arith *ar, big *r, const big *a, uint64_t exponent) {
    bool ok = big_copy(ar, r, a);
    for (int32_t bit = 62 - __builtin_clzll(exponent); ok && bit >= 0; bit--)
        ok = big_mul(ar, r, r, r) && ((exponent >> bit & 1) == 0 || big_mul(ar, r, r, a));
    return ok;
}

bool big_pow(arith *ar, big *r, const big *a, uint64_t exponent) {
    if (exponent == 0)
        return big_set_limb(ar, r, 1);
    if (a->size == 0)
        return big_set_zero(r);
    const double limbs = big_log2(a) * (double)exponent / LIMB_BITS;
    if (!fault_unless_fits(&ar->fault, limbs * PRODUCT_PEAK_BYTES, "the power"))
        return false;
    const uint64_t twos = mpn_scan1(a->limbs, 0);
    big odd = {0};
    big power = {0};
    const bool ok = big_shift_right(ar, &odd, a, twos) && odd_power(ar, &power, &odd, exponent) &&
                    big_shift_left(ar, r, &power, twos * exponent);
    big_free(&odd);
    big_free(&power);
    return ok;
}
