#include "real/methods/fixed.h"

void fixed_mul(fixed_work *w, dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n) {
#define UNROLLED(length)                     \
    case length:                             \
        fixed_mul_unrolled(r, a, b, length); \
        return
    switch (n) {
        UNROLLED(1);
        UNROLLED(2);
        UNROLLED(3);
        UNROLLED(4);
        UNROLLED(5);
        UNROLLED(6);
        UNROLLED(7);
        UNROLLED(8);
        UNROLLED(9);
        UNROLLED(10);
    default:
        if (n <= CORNER_LIMBS)
            columns_top(w->product + n - 1, a + n - 1, b + n - 1, n);
        else if (w->status == DOT_OK)
            w->status = a == b ? dot_sqr(w->ar->dot, w->product, a, n)
                               : dot_mul(w->ar->dot, w->product, a, n, b, n);
        memcpy(r, w->product + n, n * sizeof *r);
    }
}
