/* Square roots by Heron's step, s <- s + (a - s^2) / 2s, from the root of the top half. Other roots
 * are GMP's, whose method spends its time in products. */
#include "integer/root.h"

#include "integer/internal.h"
#include "integer/isolate.h"
#include "integer/thresholds.h"

#include <assert.h>

/* The peak for each limb of a radicand. */
enum { ROOT_PEAK_BYTES = 64, ANY_ROOT_PEAK_BYTES = 96 };
enum { ROOT_SLACK = 2, SLOW_ROOT_LIMBS = 50000 };

static bool root_by_gmp(arith *ar, big *r, const big *a) {
    const size_t size = (a->size + 1) / 2;
    if (!big_prepare(ar, r, size))
        return false;
    mpn_sqrtrem(r->limbs, NULL, a->limbs, (mp_size_t)a->size);
    big_finish(r, size, false);
    return true;
}

/* a - s^2, for an s within a few units of the root of a. */
static bool excess(arith *ar, big *r, const big *a, const big *s) {
    multiplier by_s;
    const bool ok = multiplier_open(ar, &by_s, s, s->size + 1, DOT_WRAPPED, false) &&
                    multiplier_residue(ar, r, a, &by_s, s);
    multiplier_close(ar, &by_s);
    return ok;
}

/* Less than ROOT_SLACK from the true root. The root s of the top has over low + 1 limbs, so that
 * the step's own error, 4.5 B^low / s, is below 5 / B; cutting the quotient adds less than 1. */
static bool near_root(arith *ar, big *r, const big *a) {
    if (a->size < NEWTON_ROOT_LIMBS)
        return root_by_gmp(ar, r, a);
    const size_t low = (a->size - 3) / 4;
    const big top = big_above(a, 2 * low);
    const big next = big_view(a->limbs + low, low, false);
    big s = {0};
    big step = {0};
    const bool ok = near_root(ar, &s, &top) && excess(ar, &step, &top, &s) &&
                    big_shift_left(ar, &step, &step, low * LIMB_BITS) &&
                    big_add(ar, &step, &step, &next) && big_shift_right(ar, &step, &step, 1) &&
                    big_divide_once(ar, &step, NULL, &step, &s) &&
                    big_shift_left(ar, r, &s, low * LIMB_BITS) && big_add(ar, r, r, &step);
    big_free(&s);
    big_free(&step);
    return ok;
}

/* A guard limb decides the root, unless it is about to carry or borrow. Then the root is the
 * nearest integer or the one below. */
static bool root_by_newton(arith *ar, big *r, const big *a) {
    big work = {0};
    bool ok = big_shift_left(ar, &work, a, 2 * LIMB_BITS) && near_root(ar, r, &work);
    const bool is_certain = big_limb(r, 0) + ROOT_SLACK >= 2 * ROOT_SLACK;
    ok = ok && (is_certain || big_add_limb(ar, r, r, ROOT_SLACK)) &&
         big_shift_right(ar, r, r, LIMB_BITS);
    if (ok && !is_certain)
        ok = excess(ar, &work, a, r) && (!work.negative || big_sub_limb(ar, r, r, 1));
    big_free(&work);
    return ok;
}

bool big_sqrt(arith *ar, big *r, const big *a) {
    if (a->size == 0)
        return big_clear(ar, r);
    big root = {0};
    const bool ok = a->size < NEWTON_ROOT_LIMBS
                        ? root_by_gmp(ar, &root, a)
                        : big_fits(ar, a->size, ROOT_PEAK_BYTES, "the square root") &&
                              root_by_newton(ar, &root, a);
    return big_deliver(ar, r, &root, ok);
}

typedef struct root_job {
    const big *radicand;
    uint64_t degree;
} root_job;

/* The root comes back negated if it is not exact, and is then at least 1. */
static bool signed_root(arith *ar, big *r, const void *argument) {
    const root_job *const job = argument;
    mpz_t root, radicand;
    mpz_init(root);
    if (mpz_root(root, big_as_mpz(radicand, job->radicand), job->degree) == 0)
        mpz_neg(root, root);
    const bool ok = big_set_mpz(ar, r, root);
    mpz_clear(root);
    return ok;
}

bool big_root(arith *ar, big *r, bool *exact, const big *a, uint64_t degree) {
    assert(!a->negative && degree >= 1);
    if (degree == 2 && exact == NULL)
        return big_sqrt(ar, r, a);
    if (!big_fits(ar, a->size, ANY_ROOT_PEAK_BYTES, "the root") ||
        !big_isolate(ar, r, signed_root, &(root_job){a, degree}, a->size > SLOW_ROOT_LIMBS))
        return false;
    if (exact != NULL)
        *exact = !r->negative;
    r->negative = false;
    return true;
}
