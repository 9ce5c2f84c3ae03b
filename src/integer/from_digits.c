/* Reads digits by halves: value = high * base^digits + low. */
#include "integer/internal.h"
#include "integer/ladder.h"
#include "integer/thresholds.h"

/* The peak for each limb of the result. */
enum { READING_PEAK_BYTES = 80 };

/* A power of two takes GMP one pass, which up to this length is too short to need interrupting. */
enum { LINEAR_LIMBS = 1 << 20 };

/* An upper bound, with the spare limb that GMP asks for. */
static size_t limbs_for(size_t count, uint32_t base) {
    return count * (size_t)(32 - __builtin_clz(base - 1)) / LIMB_BITS + 2;
}

static bool read_by_gmp(arith *ar, big *r, const uint8_t *digits, size_t count, uint32_t base) {
    if (!big_prepare(ar, r, limbs_for(count, base)))
        return false;
    big_finish(r, (size_t)mpn_set_str(r->limbs, digits, count, (int)base), false);
    return true;
}

typedef struct reading {
    const ladder *ladder;
    uint32_t base;
    const uint8_t *digits;
    size_t count;
    big value;
} reading;

static bool read_by_halves(arith *ar, void *argument) {
    reading *whole = argument;
    const rung *split = ladder_rung_below(whole->ladder, whole->count);
    if (split == NULL)
        return arith_poll(ar) &&
               read_by_gmp(ar, &whole->value, whole->digits, whole->count, whole->base);
    reading high = *whole;
    reading low = *whole;
    high.count -= split->digits;
    low.digits += high.count;
    low.count = split->digits;
    const bool is_long = is_worth_forking(ar, limbs_for(whole->count, whole->base));
    big *r = &whole->value;
    const bool ok = arith_fork(ar, read_by_halves, &high, &low, is_long) &&
                    big_prepare(ar, r, split->by_power.size + split->zeros + 2) &&
                    multiplier_mul(ar, r, &split->by_power, &high.value) &&
                    big_shift_left(ar, r, r, split->zeros * LIMB_BITS) &&
                    big_add(ar, r, r, &low.value);
    big_free(&high.value);
    big_free(&low.value);
    return ok;
}

bool big_from_digits(arith *ar, big *r, const uint8_t *digits, size_t count, uint32_t base) {
    if (count == 0)
        return big_set_zero(r);
    const size_t limbs = limbs_for(count, base);
    const bool is_linear = (base & (base - 1)) == 0;
    if (limbs < (is_linear ? LINEAR_LIMBS : FROM_DIGITS_LIMBS))
        return read_by_gmp(ar, r, digits, count, base);
    if (!big_fits(ar, limbs, READING_PEAK_BYTES, "the number"))
        return false;
    ladder l;
    bool ok = ladder_open(ar, &l, base, count, FROM_DIGITS_LEAF_LIMBS);
    for (size_t i = 0; ok && i < l.height; i++) {
        rung *step = &l.rungs[i];
        ok = multiplier_open(ar, &step->by_power, &step->power, 2 * step->power.size + step->zeros,
                             DOT_WHOLE, i + 1 < l.height);
    }
    reading whole = {&l, base, digits, count, {0}};
    ok = ok && read_by_halves(ar, &whole);
    if (ok)
        big_swap(r, &whole.value);
    big_free(&whole.value);
    ladder_close(ar, &l);
    return ok;
}
