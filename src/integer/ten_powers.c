/* Scaling by powers of ten, of which the recent ones are kept. */
#include "integer/internal.h"

#include <math.h>

enum { LIMB_DIGITS = 19, LONG_EXPONENT = 1 << 18 };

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

/* Long powers take turns in a few entries of their own, which bounds the memory that they hold. */
static size_t entry_to_replace(arith_caches *caches, uint64_t n) {
    return n < LONG_EXPONENT ? caches->short_tens_made++ % SHORT_TEN_POWERS
                             : SHORT_TEN_POWERS + caches->long_tens_made++ % LONG_TEN_POWERS;
}

static bool make_power(arith *ar, ten_power *entry, uint64_t n) {
    static const dot_limb five = 5;
    const big base = big_view(&five, 1, false);
    big *value = &entry->power.value;
    entry->exponent = 0;
    divisor_forget(ar, &entry->power);
    if (!big_pow(ar, value, &base, n) || !big_shift_left(ar, value, value, n % LIMB_BITS))
        return false;
    entry->exponent = n;
    return true;
}

/* 10^n / B^(n / 64) for n > 0, or NULL. */
static divisor *power_of_ten(arith *ar, uint64_t n) {
    if (!arith_need_caches(ar))
        return NULL;
    arith_caches *caches = ar->caches;
    if (caches->tens[caches->last_ten].exponent != n) {
        size_t i = 0;
        while (i < TEN_POWER_COUNT && caches->tens[i].exponent != n)
            i++;
        if (i == TEN_POWER_COUNT) {
            i = entry_to_replace(caches, n);
            if (!make_power(ar, &caches->tens[i], n))
                return NULL;
        }
        caches->last_ten = i;
    }
    return &caches->tens[caches->last_ten].power;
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
    /* A limb holds fewer than 20 digits. */
    if (n / (LIMB_DIGITS + 1) >= a->size)
        return big_set_zero(r);
    divisor *power = power_of_ten(ar, n);
    const big high = big_above(a, n / LIMB_BITS);
    return power != NULL && divisor_divide(ar, r, NULL, &high, power);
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
