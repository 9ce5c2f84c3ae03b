#include "real/series/cut.h"

#include "integer/ladder.h"
#include "integer/limbs.h"

#include <math.h>

/* The peak for each limb of the result. */
enum { SERIES_PEAK_BYTES = 160 };

/* Whether the bits [low, high) of a are all the same as `bit`. */
static bool bits_are_all(const big *a, uint64_t low, uint64_t high, dot_limb bit) {
    while (low < high && (big_limb(a, low / LIMB_BITS) >> low % LIMB_BITS & 1) == bit)
        low++;
    return low == high;
}

/* y * 5^places has its point at bit `point`, and its error below bit `noise`. The bits between
 * decide the cut, unless the error could carry or borrow through all of them. */
static bool is_decided(const big *product, uint64_t noise, uint64_t point) {
    return !bits_are_all(product, noise, point, 1) &&
           (big_bits(product) <= point || !bits_are_all(product, noise, point, 0));
}

bool cut_to_places(arith *ar, big *r, approximation *approximate, const void *argument,
                   uint64_t places, double whole_bits) {
    const double place_limbs = (double)places * log2(10) / LIMB_BITS;
    const double bytes = (place_limbs + whole_bits / LIMB_BITS) * SERIES_PEAK_BYTES;
    if (!fault_unless_fits(&ar->fault, bytes, "the result"))
        return false;
    big fives = {0};
    big y = {0};
    bool ok = odd_part_power(ar, &fives, 10, places);
    for (size_t guard = 2; ok; guard *= 2) {
        const size_t limbs = (size_t)place_limbs + guard;
        const uint64_t point = limbs * LIMB_BITS - places;
        ok = approximate(ar, &y, argument, limbs) && big_mul(ar, &y, &y, &fives);
        if (ok && is_decided(&y, big_bits(&fives) + 2, point)) {
            ok = big_shift_right(ar, r, &y, point);
            break;
        }
    }
    big_free(&fives);
    big_free(&y);
    return ok;
}
