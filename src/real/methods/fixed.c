#include "real/methods/fixed.h"

/* Leaves a * b in the upper half of the work's product. */
static inline void mul_long(fixed_work *w, const dot_limb *a, const dot_limb *b, size_t n) {
    if (n <= CORNER_LIMBS)
        columns_top(w->product + n - 1, a + n - 1, b + n - 1, n);
    else if (w->status == DOT_OK)
        w->status = a == b ? dot_sqr(w->ar->dot, w->product, a, n)
                           : dot_mul(w->ar->dot, w->product, a, n, b, n);
}

#define UNROLLED(length, c, subtract)                         \
    case length:                                              \
        fixed_mul_add_unrolled(r, c, subtract, a, b, length); \
        return

#define UNROLLED_BEYOND_INLINED(c, subtract) \
    UNROLLED(5, c, subtract);                \
    UNROLLED(6, c, subtract);                \
    UNROLLED(7, c, subtract);                \
    UNROLLED(8, c, subtract);                \
    UNROLLED(9, c, subtract);                \
    UNROLLED(10, c, subtract)

void fixed_mul(fixed_work *w, dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n) {
    switch (n) {
        UNROLLED(1, NULL, false);
        UNROLLED(2, NULL, false);
        UNROLLED(3, NULL, false);
        UNROLLED(4, NULL, false);
        UNROLLED_BEYOND_INLINED(NULL, false);
    default:
        mul_long(w, a, b, n);
        memcpy(r, w->product + n, n * sizeof *r);
    }
}

void fixed_mul_add(fixed_work *w, dot_limb *r, const dot_limb *c, bool subtract, const dot_limb *a,
                   const dot_limb *b, size_t n) {
    switch (n) {
        UNROLLED_BEYOND_INLINED(c, subtract);
    default:
        mul_long(w, a, b, n);
        fixed_add(r, c, w->product + n, subtract, n);
    }
}
