/* The real functions: their domains, and the arguments at which they take a simple value. At any
 * other fraction each of them is irrational: by Lindemann's, Niven's and Siegel's theorems, or for
 * gamma, zeta and erf as far as anyone knows. */
#ifndef EXACT_FUNCTIONS_H
#define EXACT_FUNCTIONS_H

#include "exact/internal.h"

static inline const exact *apply(exact_context *cx, real_function f, const exact *a) {
    return mark_irrational(node_make(cx, OF_FUNCTION + f, a, NULL), !a->is_real);
}

/* f(a), for an f that takes the value `at_zero` at 0. */
static inline const exact *apply_off_zero(exact_context *cx, real_function f, const exact *a,
                                          const exact *at_zero) {
    return is_zero(a) ? exact_keep(cx, at_zero) : apply(cx, f, a);
}

/* For an a outside the domain of f. */
static inline const exact *refuse(exact_context *cx, real_function f, const exact *a) {
    exact_refuse(cx, "x", real_domain_rule(real_domain_of(f)), a);
    return NULL;
}

/* 1 or -1 if a plainly has that sign and lies between these powers of two; otherwise 0. There tanh
 * and erf are made as 1 less a small number, so that 1 - tanh(x) loses no digits. */
static inline int32_t side_if_far(const exact *a, int64_t least, int64_t most) {
    const int64_t top = a->is_real ? node_top(node_of(a)) : fraction_top(a);
    if (top <= least || top >= most)
        return 0;
    return a->is_real ? node_sign(node_of(a)) : numerator_of(a)->negative ? -1 : 1;
}

/* side * (1 - f(|a|)) */
static inline const exact *from_gap(exact_context *cx, exact_unary *f, const exact *a,
                                    int32_t side) {
    exact_view view;
    exact_steps s = {0};
    const exact *const sign = exact_view_of_word(&view, side);
    const exact *const size = exact_step(&s, exact_mul(cx, sign, a));
    const exact *const gap = size == NULL ? NULL : exact_step(&s, f(cx, size));
    return exact_finish(&s, exact_sub(cx, sign, exact_step(&s, exact_mul(cx, sign, gap))));
}

#endif
