#include "big/factor.h"

#include "big/limbs.h"
#include "big/thresholds.h"

/* Below one part in this many, an operand is better multiplied on its own terms. */
enum { LOPSIDED = 8 };

bool factor_open(arith *ar, factor *f, const big *value, size_t limbs, dot_fit fit, bool reused) {
    *f = (factor){.value = big_above(value, 0), .size = limbs};
    if (limbs < WRAP_LIMBS || value->size > limbs || value->size < limbs / LOPSIDED)
        return true;
    f->wraps = fit == DOT_WRAPPED;
    if (f->wraps)
        f->size = dot_wrap_size(ar->dot, limbs);
    if (!reused)
        return true;
    dot_factor *kept = NULL;
    if (!arith_check(ar, dot_factor_new(ar->dot, &kept, value->limbs, value->size, f->size, fit))) {
        *f = (factor){0};
        return false;
    }
    f->kept = kept;
    return true;
}

void factor_close(arith *ar, factor *f) {
    if (f->kept != NULL)
        dot_factor_free(ar->dot, f->kept);
    *f = (factor){0};
}

static bool plain_product_is_better(const factor *f, const big *b) {
    const size_t whole = f->value.size + b->size;
    if (b->size < f->size / LOPSIDED || b->size > f->size)
        return true;
    if (whole > f->size)
        return !f->wraps;
    return f->kept == NULL || 3 * whole < 2 * f->size;
}

bool factor_mul(arith *ar, big *r, const factor *f, const big *b) {
    const big *a = &f->value;
    if (plain_product_is_better(f, b))
        return big_mul_into(ar, r, a, b);
    big_set_zero(r);
    if (!big_prepare(ar, r, f->size + 1))
        return false;
    const dot_status status =
        f->kept != NULL
            ? dot_factor_mul(ar->dot, r->limbs, f->kept, b->limbs, b->size)
            : dot_mul_wrap(ar->dot, r->limbs, f->size, a->limbs, a->size, b->limbs, b->size);
    if (!arith_check(ar, status))
        return false;
    big_finish(r, f->size, a->negative != b->negative);
    return true;
}

/* Replaces r by the number of least magnitude that equals it modulo B^size - 1. */
static void centre(const arith *ar, big *r, size_t size) {
    if (r->size < size)
        return;
    dot_limb carry = 0;
    for (size_t place = size; place < r->size; place += size)
        carry += dot_add(ar->dot, r->limbs, r->limbs, size, r->limbs + place,
                         least_size(size, r->size - place));
    while (carry > 0) {
        const dot_limb around = carry;
        carry = dot_add(ar->dot, r->limbs, r->limbs, size, &around, 1);
    }
    const bool past_half = r->limbs[size - 1] >> (LIMB_BITS - 1) != 0;
    if (past_half)
        mpn_com(r->limbs, r->limbs, (mp_size_t)size);
    big_finish(r, size, r->negative != past_half);
}

bool factor_residue(arith *ar, big *r, const big *a, const factor *f, const big *b) {
    big_set_zero(r);
    if (!big_prepare(ar, r, a->size + 2) || !factor_mul(ar, r, f, b) || !big_sub(ar, r, a, r))
        return false;
    if (f->wraps)
        centre(ar, r, f->size);
    return true;
}
