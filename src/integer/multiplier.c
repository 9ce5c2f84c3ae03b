#include "integer/multiplier.h"

#include "integer/limbs.h"
#include "integer/thresholds.h"

/* Below one part in this many, an operand is better multiplied on its own terms. */
enum { LOPSIDED = 8 };

bool multiplier_open(arith *ar, multiplier *m, const big *value, size_t limbs, dot_fit fit,
                     bool reused) {
    *m = (multiplier){.value = big_above(value, 0), .size = limbs};
    if (limbs < WRAP_LIMBS || value->size > limbs || value->size < limbs / LOPSIDED)
        return true;
    m->wraps = fit == DOT_WRAPPED;
    if (m->wraps)
        m->size = dot_wrap_size(ar->dot, limbs);
    if (!reused)
        return true;
    dot_factor *kept = NULL;
    if (!arith_check(ar, dot_factor_new(ar->dot, &kept, value->limbs, value->size, m->size, fit))) {
        *m = (multiplier){0};
        return false;
    }
    m->kept = kept;
    return true;
}

void multiplier_close(arith *ar, multiplier *m) {
    if (m->kept != NULL)
        dot_factor_free(ar->dot, m->kept);
    *m = (multiplier){0};
}

static bool plain_product_is_better(const multiplier *m, const big *b) {
    const size_t whole = m->value.size + b->size;
    if (b->size < m->size / LOPSIDED || b->size > m->size)
        return true;
    if (whole > m->size)
        return !m->wraps;
    return m->kept == NULL || 3 * whole < 2 * m->size;
}

bool multiplier_mul(arith *ar, big *r, const multiplier *m, const big *b) {
    const big *a = &m->value;
    assert(big_is_apart(r, a) && big_is_apart(r, b));
    if (plain_product_is_better(m, b))
        return big_mul_into(ar, r, a, b);
    big_set_zero(r);
    if (!big_prepare(ar, r, m->size + 1))
        return false;
    const dot_status status =
        m->kept != NULL
            ? dot_factor_mul(ar->dot, r->limbs, m->kept, b->limbs, b->size)
            : dot_mul_wrap(ar->dot, r->limbs, m->size, a->limbs, a->size, b->limbs, b->size);
    if (!arith_check(ar, status))
        return false;
    big_finish(r, m->size, a->negative != b->negative);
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

bool multiplier_residue(arith *ar, big *r, const big *a, const multiplier *m, const big *b) {
    assert(big_is_apart(r, a));
    big_set_zero(r);
    if (!big_prepare(ar, r, a->size + 2) || !multiplier_mul(ar, r, m, b) || !big_sub(ar, r, a, r))
        return false;
    if (m->wraps)
        centre(ar, r, m->size);
    return true;
}
