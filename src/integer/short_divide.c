/* The quotient comes from the top corner of a product, by Barrett's method or Fourier's, and is
 * nearly always known to be right. The low corner gives the remainder, which settles any doubt. */
#include "integer/short_divide.h"

#include "integer/columns.h"
#include "integer/fourier.h"
#include "integer/internal.h"
#include "libdot/short/whole.h"

#include <string.h>

/* Enough for a quotient, its guard limbs and its padding. */
enum { ROOM = SHORT_DIVIDE_LIMBS + 6 };

_Static_assert(SHORT_DIVIDE_LIMBS + 3 <= LONGEST_COLUMN,
               "a quotient and its guard must fit a column");

/* ---- With a reciprocal: Barrett's method ---- */

/* With some to spare, in case the quotients creep up. */
static RARE bool make_reciprocal(arith *ar, short_reciprocal *kept, const big *b, size_t limbs) {
    const size_t size = least_size(limbs + 2 + limbs / 4, ROOM), ones_size = size + b->size - 1;
    dot_limb ones[ROOM + SHORT_DIVIDE_LIMBS];
    memset(ones, UINT8_MAX, ones_size * sizeof(dot_limb));
    if (!big_prepare(ar, &kept->limbs, size))
        return false;
    mpn_tdiv_qr(kept->limbs.limbs, ones, 0, ones, (mp_size_t)ones_size, b->limbs,
                (mp_size_t)b->size);
    big_finish(&kept->limbs, size, false);
    assert(kept->limbs.size == size);
    return true;
}

/* Whether what the estimate leaves out cannot carry from its guard limb into the quotient. */
IN_LINE bool guard_is_safe(dot_limb guard) {
    return guard < UINT64_MAX - 2 * ROOM;
}

/* Writes q[-1, size), and may spoil q[-2]. The estimate is low, by under size + 3 in q[-1]. */
IN_LINE estimate estimate_by_reciprocal(const arith *ar, dot_limb *q, size_t size, const big *a,
                                        const big *reciprocal) {
    const size_t count = size + 1;
    const dot_limb *const x = a->limbs + a->size - count;
    const dot_limb *const y = reciprocal->limbs + reciprocal->size - count;
    dot_limb whole[2 * ROOM];
    if (dot_mul_if_quicker_than_half(ar->dot, whole, x, y, count))
        memcpy(q - 1, whole + count, count * sizeof *q);
    else
        columns_top(q - 2, x + size, y + size, count);
    return guard_is_safe(q[-1]) ? ESTIMATE_EXACT : ESTIMATE_WITHIN_ONE;
}

/* ---- The remainder ---- */

/* r[0, n] = q * b modulo B^(n + 1), for b of n limbs; the top limb only if it `is_wanted`. r has
 * room for 2 n limbs. */
IN_LINE bool low_product(arith *ar, dot_limb *r, dot_limb *q, size_t size, const big *b,
                         bool is_wanted) {
    const size_t n = b->size;
    if (2 * size < n)
        return arith_check(ar, dot_mul(ar->dot, r, b->limbs, n, q, size));
    if (size <= n)
        q[size] = 0;
    if (size < n)
        memset(q + size + 1, 0, (n - size) * sizeof *q);
    if (dot_mul_if_quicker_than_half(ar->dot, r, q, b->limbs, n)) {
        r[n] += q[n] * b->limbs[0];
        return true;
    }
    r[n] = columns_low(r, q, b->limbs, n);
    for (size_t i = 1; is_wanted && i <= n; i++)
        r[n] += q[i] * b->limbs[n - i];
    return true;
}

/* Corrects q by one if `rest`, of one limb more than b, is negative or not below b. */
static void settle(const arith *ar, dot_limb *q, size_t size, dot_limb *rest, const big *b) {
    const size_t n = b->size;
    if (rest[n] == UINT64_MAX) {
        mpn_sub_1(q, q, (mp_size_t)size, 1);
        dot_add(ar->dot, rest, rest, n, b->limbs, n);
    } else if (rest[n] > 0 || mpn_cmp(rest, b->limbs, (mp_size_t)n) >= 0) {
        mpn_add_1(q, q, (mp_size_t)size, 1);
        dot_sub(ar->dot, rest, rest, n, b->limbs, n);
    }
}

IN_LINE bool find_remainder(arith *ar, dot_limb *rest, dot_limb *q, size_t size, const big *a,
                            const big *b, bool is_exact) {
    const size_t n = b->size;
    if (!low_product(ar, rest, q, size, b, !is_exact))
        return false;
    const dot_limb borrow = dot_sub(ar->dot, rest, a->limbs, n, rest, n);
    if (is_exact)
        return true;
    rest[n] = big_limb(a, n) - rest[n] - borrow;
    settle(ar, q, size, rest, b);
    return true;
}

bool big_divide_short(arith *ar, big *quotient, big *remainder, const big *a, const big *b,
                      short_reciprocal *kept) {
    assert(big_is_normal(a) && big_is_normal(b) && is_short_division(a->size, b->size));
    assert(quotient == NULL || quotient != remainder);
    const size_t n = b->size, size = a->size - n + 1;
    dot_limb guarded[ROOM], rest[2 * ROOM];
    dot_limb *const q = guarded + 2;
    if (kept != NULL && kept->limbs.size <= size && !make_reciprocal(ar, kept, b, size + 1))
        return false;
    const estimate found = kept != NULL ? estimate_by_reciprocal(ar, q, size, a, &kept->limbs)
                                        : fourier_estimate(q, a, b);
    if (UNLIKELY(found == ESTIMATE_USELESS))
        mpn_tdiv_qr(q, rest, 0, a->limbs, (mp_size_t)a->size, b->limbs, (mp_size_t)n);
    else if ((remainder != NULL || found != ESTIMATE_EXACT) &&
             !find_remainder(ar, rest, q, size, a, b, found == ESTIMATE_EXACT))
        return false;

    /* Once the quotient has room, storing it cannot fail after the remainder is stored. */
    const bool a_negative = a->negative, signs_differ = a_negative != b->negative;
    if (quotient != NULL && remainder != NULL && !big_reserve(ar, quotient, size))
        return false;
    return (remainder == NULL || big_set_short(ar, remainder, rest, n, a_negative)) &&
           (quotient == NULL || big_set_short(ar, quotient, q, size, signs_differ));
}

void reduce_by_one_limb(const arith *ar, dot_limb *a, const big *b, const short_reciprocal *kept) {
    const size_t n = b->size;
    assert(kept->limbs.size >= 3);
    const dot_limb *const inverse_top = kept->limbs.limbs + kept->limbs.size - 1;
    column c = {0};
    column_add_run(&c, a + n - 2, inverse_top, 3);
    column_close(&c);
    column_add_run(&c, a + n - 1, inverse_top, 2);
    const dot_limb guard = column_close(&c);
    dot_limb q = c.low + a[n] * *inverse_top;
    a[n] -= mpn_submul_1(a, b->limbs, (mp_size_t)n, q);
    if (UNLIKELY(!guard_is_safe(guard)))
        settle(ar, &q, 1, a, b);
}
