/* A multiplier of 48-bit digits for columns.h, on the floating-point unit (after Emmart, Zheng and
 * Weems, 2018). Include this after a back end's limbs.h.
 *
 * `high` starts at 2^100, where doubles are 2^48 apart, so adding a product to it rounds off the
 * product's low half. A second FMA recovers exactly what was rounded off, and `low` collects that.
 * Each stays within one binade, so its bits, read as an integer, are its start plus its sum.
 *
 *   high  A step adds less than (2^48 - 1)^2 + 2^48 < 2^96, so 16 steps stay below 2^101.
 *   low   A step adds an integer from a range of 2^48: centred on 0 when rounding to nearest, above
 *         0 when rounding down or towards zero, and below 0 when rounding up. Started at the
 *         middle, bottom or top of [2^52, 2^53] to match, it stays inside for 16 steps. */
#ifndef DOT_LIMBS_SPLIT_FMA_H
#define DOT_LIMBS_SPLIT_FMA_H

#include "limbs/kernels.h"

enum { DIGIT_BITS = 48, MOST_STEPS = 16 };

_Static_assert(MOST_STEPS <= 1 << (52 - DIGIT_BITS), "both halves must stay in their binades");

typedef struct tally {
    fvec low, high;
} tally;

KERNEL_PART tally tally_start(void) {
    /* Of 1/4 and 3/4 of a unit, none, one or both round up: that tells the rounding mode. */
    static const volatile double unknown = 0x1p52;
    const double base = unknown;
    const double rounded_up = (base + 0.25 - base) + (base + 0.75 - base);
    return (tally){fvec_broadcast(base + rounded_up * 0x1p51), fvec_broadcast(0x1p100)};
}

KERNEL_PART void tally_step(tally *tallies, vec x, const uint64_t *y) {
    fvec rest[VEC_LANES];
    UNROLLED
    for (size_t s = 0; s < VEC_LANES; s++) {
        const fvec digit = (fvec)vec_broadcast(y[s]), before = tallies[s].high;
        tallies[s].high = fvec_fma((fvec)x, digit, before);
        rest[s] = fvec_fma((fvec)x, digit, before - tallies[s].high);
    }
    UNROLLED
    for (size_t s = 0; s < VEC_LANES; s++)
        tallies[s].low += rest[s];
}

KERNEL_PART vec digits_encode(vec integers) {
    const fvec base = fvec_broadcast(0x1p52);
    return (vec)((fvec)(integers | (vec)base) - base);
}

KERNEL_PART vec digits_decode(vec digits) {
    const fvec base = fvec_broadcast(0x1p52);
    return (vec)((fvec)digits + base) ^ (vec)base;
}

KERNEL_PART vec digits_from_bytes(vec bytes) {
    return digits_encode(vec_spread48(bytes));
}

KERNEL_PART vec digits_to_bytes(vec digits) {
    return vec_pack48(digits);
}

#endif
