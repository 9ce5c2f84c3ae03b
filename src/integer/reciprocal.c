/* Newton's iteration x <- x + x (1 - d x), which doubles the precision at each step.
 *
 * With x good to h > k / 2 limbs, the step's own error is below 9 / B^(2h) <= 9 / B^(k+1). Cutting
 * d to k + 2 limbs, the residue and the correction add at most 1 / B^k each. */
#include "integer/divisor.h"
#include "integer/limbs.h"
#include "integer/thresholds.h"
#include "libdot/sweep.h"

static bool set_limb_power(arith *ar, big *r, size_t exponent) {
    if (!big_prepare(ar, r, exponent + 1))
        return false;
    dot_sweep_clear(ar->dot, r->limbs, exponent);
    r->limbs[exponent] = 1;
    big_finish(r, exponent + 1, false);
    return true;
}

static bool reciprocal_by_gmp(arith *ar, big *r, const big *d, size_t precision) {
    big one = {0};
    const bool ok =
        set_limb_power(ar, &one, d->size + precision) && big_prepare(ar, r, precision + 2);
    if (ok) {
        mpn_tdiv_qr(r->limbs, one.limbs, 0, one.limbs, (mp_size_t)one.size, d->limbs,
                    (mp_size_t)d->size);
        big_finish(r, precision + 2, false);
    }
    big_discard(ar, &one);
    return ok;
}

/* r = x * B^(precision - half) + correction, from x good to `half` limbs. */
static bool refine(arith *ar, big *r, const big *x, size_t half, const big *d, size_t precision) {
    /* The residue B^(d->size + half) - d x is below 4 B^d->size; its low limbs do not matter. */
    const size_t scale = d->size + half;
    const size_t dropped = scale > precision + 1 ? scale - precision - 1 : 0;
    multiplier by_x = {0};
    big residue = {0};
    big correction = {0};
    bool ok = multiplier_open(ar, &by_x, x, precision + 4, DOT_WRAPPED, true) &&
              set_limb_power(ar, &correction, scale) &&
              multiplier_residue(ar, &residue, &correction, &by_x, d);
    const big leading = big_above(&residue, dropped);
    ok = ok && multiplier_mul(ar, &correction, &by_x, &leading);
    const big step = big_above(&correction, scale + half - precision - dropped);
    ok = ok && big_prepare(ar, r, precision + 3) &&
         big_shift_left(ar, r, x, (precision - half) * LIMB_BITS) && big_add(ar, r, r, &step);
    multiplier_close(ar, &by_x);
    big_discard(ar, &residue);
    big_discard(ar, &correction);
    return ok;
}

bool big_reciprocal(arith *ar, big *r, const big *d, size_t precision) {
    assert(d->size > 0 && big_is_apart(r, d));
    const big top = big_above(d, d->size - least_size(d->size, precision + 2));
    if (precision < NEWTON_RECIPROCAL_LIMBS)
        return reciprocal_by_gmp(ar, r, &top, precision);
    const size_t half = precision / 2 + 1;
    big x = {0};
    const bool ok = big_reciprocal(ar, &x, &top, half) && refine(ar, r, &x, half, &top, precision);
    big_discard(ar, &x);
    return ok;
}
