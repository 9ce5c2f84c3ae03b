#include "integer/ladder.h"

#include "integer/limbs.h"

#include <math.h>

bool odd_part_power(arith *ar, big *r, uint32_t base, uint64_t exponent) {
    const dot_limb limb = base >> __builtin_ctz(base);
    const big odd = big_view(&limb, 1, false);
    return big_pow(ar, r, &odd, exponent);
}

bool ladder_open(arith *ar, ladder *l, uint32_t base, size_t count, size_t leaf_limbs) {
    /* A group is 64 digits, which fill log2(base) limbs. */
    const size_t most_groups = (size_t)((double)leaf_limbs / log2(base));
    size_t groups = (count + LIMB_BITS - 1) / LIMB_BITS;
    for (l->height = 0; groups > most_groups; l->height++)
        groups = (groups + 1) / 2;
    while (l->height > 0 && (groups * LIMB_BITS) << (l->height - 1) >= count)
        l->height--;
    for (size_t i = 0; i < l->height; i++)
        l->rungs[i] = (rung){.digits = (groups * LIMB_BITS) << i,
                             .zeros = (groups * (size_t)__builtin_ctz(base)) << i};
    bool ok = l->height == 0 || odd_part_power(ar, &l->rungs[0].power, base, l->rungs[0].digits);
    for (size_t i = 1; ok && i < l->height; i++)
        ok = big_mul_into(ar, &l->rungs[i].power, &l->rungs[i - 1].power, &l->rungs[i - 1].power);
    return ok;
}

void ladder_close(arith *ar, ladder *l) {
    for (size_t i = 0; i < l->height; i++) {
        multiplier_close(ar, &l->rungs[i].by_power);
        big_free(&l->rungs[i].power);
    }
}

const rung *ladder_rung_below(const ladder *l, size_t count) {
    size_t above = 0;
    while (above < l->height && l->rungs[above].digits < count)
        above++;
    return above > 0 ? &l->rungs[above - 1] : NULL;
}
