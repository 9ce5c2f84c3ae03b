#include "theory/fibonacci.h"

/* Adds 2 (-1)^k. */
static bool add_alternating(arith *ar, big *r, uint64_t k) {
    return (k % 2 == 0 ? big_add_limb : big_sub_limb)(ar, r, r, 2);
}

/* From f = F(k) and before = F(k - 1) to the same for n, which is 2k or 2k + 1, by
 *   F(2k - 1) = F(k)^2 + F(k - 1)^2,   F(2k + 1) = 4 F(k)^2 - F(k - 1)^2 + 2 (-1)^k. */
static bool double_pair(arith *ar, big *f, big *before, big *work, uint64_t n) {
    return big_mul(ar, work, f, f) && big_mul(ar, before, before, before) &&
           big_shift_left(ar, f, work, 2) && big_sub(ar, f, f, before) &&
           add_alternating(ar, f, n / 2) && big_add(ar, before, before, work) &&
           big_sub(ar, n % 2 == 0 ? f : before, f, before);
}

/* The same for f alone, with one product:
 *   F(2k) = F(k) (F(k) + 2 F(k - 1)),   F(2k + 1) = 4 F(k)^2 - F(k - 1)^2 + 2 (-1)^k. */
static bool double_last(arith *ar, big *f, big *before, big *work, uint64_t n) {
    if (n % 2 == 0)
        return big_shift_left(ar, work, before, 1) && big_add(ar, work, work, f) &&
               big_mul(ar, f, f, work);
    return big_shift_left(ar, f, f, 1) && big_add(ar, work, f, before) &&
           big_sub(ar, f, f, before) && big_mul(ar, f, f, work) && add_alternating(ar, f, n / 2);
}

bool fibonacci(arith *ar, big *r, big spare[2], uint64_t n) {
    /* F(n) has 0.695 n bits, and its last product needs about six times its own memory. */
    static const double PEAK_BYTES_A_TERM = 0.52;
    if (!fault_unless_fits(&ar->fault, (double)n * PEAK_BYTES_A_TERM, "the result"))
        return false;
    big *const before = &spare[0], *const work = &spare[1];
    bool ok = big_set_limb(ar, r, 0) && big_set_limb(ar, before, 1);
    for (int32_t bit = 63 - __builtin_clzll(n | 1); ok && bit > 0; bit--)
        ok = double_pair(ar, r, before, work, n >> bit);
    return ok && double_last(ar, r, before, work, n);
}
