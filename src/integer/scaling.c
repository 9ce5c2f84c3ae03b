/* Scaling by powers of ten. */
#include "integer/internal.h"

#include <math.h>
#include <string.h>

enum { LIMB_DIGITS = 19 };

/* A power of ten this many times as long as a modulus is better reduced while it is made. */
enum { SQUARING_GAIN = 256 };

/* Steps of up to this length are kept on the stack. */
enum { STACK_LIMBS = 128 };

static const double LOG10_2 = 0.30102999566398119521;

static const dot_limb limb_tens[LIMB_DIGITS + 1] = {1,
                                                    10,
                                                    100,
                                                    1000,
                                                    10000,
                                                    100000,
                                                    1000000,
                                                    10000000,
                                                    100000000,
                                                    1000000000,
                                                    10000000000,
                                                    100000000000,
                                                    1000000000000,
                                                    10000000000000,
                                                    100000000000000,
                                                    1000000000000000,
                                                    10000000000000000,
                                                    100000000000000000,
                                                    1000000000000000000,
                                                    10000000000000000000U};

/* Whether the length of a alone shows it to be below 10^n. A limb holds under 19.27 digits. */
static bool is_surely_below_pow10(const big *a, uint64_t n) {
    return n > a->size * LIMB_DIGITS + a->size / 3;
}

bool big_mul_pow10(arith *ar, big *r, const big *a, uint64_t n) {
    if (n == 0 || a->size == 0)
        return big_copy(ar, r, a);
    if (n <= LIMB_DIGITS)
        return big_mul_limb(ar, r, a, limb_tens[n]);
    const divisor *power = power_of_ten(ar, n);
    return power != NULL && big_mul_shifted(ar, r, a, &power->value, n / LIMB_BITS);
}

bool big_div_pow10(arith *ar, big *r, const big *a, uint64_t n) {
    if (n == 0)
        return big_copy(ar, r, a);
    if (n <= LIMB_DIGITS) {
        const big power = big_view(&limb_tens[n], 1, false);
        return big_divide(ar, r, NULL, a, &power);
    }
    if (is_surely_below_pow10(a, n))
        return big_clear(ar, r);
    divisor *power = power_of_ten(ar, n);
    const big high = big_above(a, n / LIMB_BITS);
    return power != NULL && divisor_divide(ar, r, NULL, &high, power);
}

/* The remainder of a * 10^n over b, without forming 10^n. */
static bool remainder_by_squaring(arith *ar, big *r, const big *a, uint64_t n, const big *b) {
    big rest = {0};
    bool ok = big_set_limb(ar, &rest, 1);
    for (int32_t bit = LIMB_BITS - 1 - __builtin_clzll(n); ok && bit >= 0; bit--)
        ok = big_mul(ar, &rest, &rest, &rest) &&
             ((n >> bit & 1) == 0 || big_mul_limb(ar, &rest, &rest, 10)) &&
             big_divide(ar, NULL, &rest, &rest, b);
    ok = ok && big_mul(ar, &rest, &rest, a) && big_divide(ar, NULL, r, &rest, b);
    big_release(ar, &rest);
    return ok;
}

/* For a != 0 and n > 0, where a * 10^n fits the stack. */
static inline bool divide_on_stack(arith *ar, big *quotient, big *remainder, const big *a,
                                   uint64_t n, const big *b) {
    const divisor *const power = power_of_ten(ar, n);
    const size_t zeros = n / LIMB_BITS;
    dot_limb limbs[STACK_LIMBS];
    big dividend;
    memset(limbs, 0, zeros * sizeof(dot_limb));
    if (power == NULL || !big_mul_to_limbs(ar, &dividend, limbs + zeros, a, &power->value))
        return false;
    dividend.limbs = limbs;
    dividend.size += zeros;
    return big_divide(ar, quotient, remainder, &dividend, b);
}

static bool divide_scaled_up(arith *ar, big *quotient, big *remainder, const big *a, uint64_t n,
                             const big *b) {
    if (a->size > 0 && a->size + n / LIMB_DIGITS < STACK_LIMBS)
        return divide_on_stack(ar, quotient, remainder, a, n, b);
    if (quotient == NULL && n / LIMB_DIGITS > SQUARING_GAIN * (b->size + 4))
        return remainder_by_squaring(ar, remainder, a, n, b);
    big dividend = {0};
    const bool ok =
        big_mul_pow10(ar, &dividend, a, n) && big_divide(ar, quotient, remainder, &dividend, b);
    big_release(ar, &dividend);
    return ok;
}

static bool divide_scaled_down(arith *ar, big *quotient, big *remainder, const big *a, uint64_t n,
                               const big *b) {
    if (is_surely_below_pow10(a, n))
        return quotient != NULL ? big_clear(ar, quotient) : big_copy(ar, remainder, a);
    big work = {0};
    const bool ok = big_mul_pow10(ar, &work, b, n) && big_divide(ar, quotient, remainder, a, &work);
    big_release(ar, &work);
    return ok;
}

static inline bool divide_scaled(arith *ar, big *quotient, big *remainder, const big *a, int64_t n,
                                 const big *b) {
    if (n == 0)
        return big_divide(ar, quotient, remainder, a, b);
    return n > 0 ? divide_scaled_up(ar, quotient, remainder, a, (uint64_t)n, b)
                 : divide_scaled_down(ar, quotient, remainder, a, -(uint64_t)n, b);
}

bool big_scaled_quotient(arith *ar, big *r, const big *a, int64_t n, const big *b) {
    return divide_scaled(ar, r, NULL, a, n, b);
}

bool big_scaled_remainder(arith *ar, big *r, const big *a, int64_t n, const big *b) {
    return divide_scaled(ar, NULL, r, a, n, b);
}

bool big_scaled_product(arith *ar, big *r, const big *a, const big *b, uint64_t n) {
    if (n == 0)
        return big_mul(ar, r, a, b);
    big product = {0};
    if (a->size > 0 && b->size > 0 && a->size + b->size <= STACK_LIMBS) {
        dot_limb limbs[STACK_LIMBS];
        return big_mul_to_limbs(ar, &product, limbs, a, b) && big_div_pow10(ar, r, &product, n);
    }
    const bool ok = big_mul_into(ar, &product, a, b) && big_div_pow10(ar, r, &product, n);
    big_release(ar, &product);
    return ok;
}

static uint64_t digits_in_limb(dot_limb a) {
    uint64_t count = 0;
    while (count <= LIMB_DIGITS && a >= limb_tens[count])
        count++;
    return count;
}

bool big_count_digits(arith *ar, uint64_t *count, const big *a) {
    if (a->size <= 1) {
        *count = digits_in_limb(big_limb(a, 0));
        return true;
    }
    /* The logarithm settles it, unless a is very near a power of ten. */
    const double logarithm = big_log2(a) * LOG10_2;
    const uint64_t nearest = (uint64_t)(logarithm + 0.5);
    bool reaches = logarithm > (double)nearest;
    if (fabs(logarithm - (double)nearest) < logarithm * 0x1p-46) {
        const divisor *power = power_of_ten(ar, nearest);
        if (power == NULL)
            return false;
        const big high = big_above(a, nearest / LIMB_BITS);
        reaches = big_compare_magnitudes(&high, &power->value) >= 0;
    }
    *count = nearest + reaches;
    return true;
}
