#include "big/internal.h"

bool big_sqrt(arith *ar, big *r, const big *a) {
    if (a->size == 0)
        return big_set_zero(r);
    const size_t size = (a->size + 1) / 2;
    big *root = big_spare(ar, 0, size);
    if (root == NULL)
        return false;
    mpn_sqrtrem(root->limbs, NULL, a->limbs, (mp_size_t)a->size);
    big_finish(root, size, false);
    big_swap(r, root);
    return true;
}
