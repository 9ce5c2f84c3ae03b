#include "big/internal.h"

bool big_divide(arith *ar, big *quotient, big *remainder, const big *a, const big *b) {
    if (a->size < b->size)
        return (remainder == NULL || big_copy(ar, remainder, a)) &&
               (quotient == NULL || big_set_zero(quotient));
    const size_t size = a->size - b->size + 1;
    big *q = big_spare(ar, 0, size);
    big *r = big_spare(ar, 1, b->size);
    if (q == NULL || r == NULL)
        return false;
    mpn_tdiv_qr(q->limbs, r->limbs, 0, a->limbs, (mp_size_t)a->size, b->limbs, (mp_size_t)b->size);
    big_finish(q, size, a->negative != b->negative);
    big_finish(r, b->size, a->negative);
    if (quotient != NULL)
        big_swap(quotient, q);
    if (remainder != NULL)
        big_swap(remainder, r);
    return true;
}
