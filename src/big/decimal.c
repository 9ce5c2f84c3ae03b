#include "big/internal.h"

static bool power_of_ten(arith *ar, big *r, uint64_t n) {
    const dot_limb ten = 10;
    const big base = big_view(&ten, 1, false);
    return big_pow(ar, r, &base, n);
}

bool big_mul_pow10(arith *ar, big *r, const big *a, uint64_t n) {
    big power = {0};
    const bool ok = power_of_ten(ar, &power, n) && big_mul(ar, r, a, &power);
    big_free(&power);
    return ok;
}

bool big_div_pow10(arith *ar, big *r, const big *a, uint64_t n) {
    big power = {0};
    const bool ok = power_of_ten(ar, &power, n) && big_divide(ar, r, NULL, a, &power);
    big_free(&power);
    return ok;
}

bool big_count_digits(arith *ar, uint64_t *count, const big *a) {
    if (a->size == 0) {
        *count = 0;
        return true;
    }
    const uint64_t most = mpn_sizeinbase(a->limbs, (mp_size_t)a->size, 10);
    big power = {0};
    const bool ok = power_of_ten(ar, &power, most - 1);
    if (ok)
        *count = most - (big_compare_magnitudes(a, &power) < 0);
    big_free(&power);
    return ok;
}
