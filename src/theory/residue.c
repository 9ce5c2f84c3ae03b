#include "theory/residue.h"

#include "integer/limbs.h"
#include "theory/gcd.h"
#include "theory/lone.h"
#include "theory/modular.h"

bool residue_of(arith *ar, big *r, const big *a, const big *m) {
    return big_divide(ar, NULL, r, a, m) && (!r->negative || big_add(ar, r, r, m));
}

/* ---- Square roots ---- */

typedef struct root_work {
    big square, exponent, v, trace;
} root_work;

/* Mueller's method, for p = 1 modulo 4, whose time does not depend on the power of 2 in p - 1. If
 * a t^2 - 4 is no square, let u + 1 / u = a t^2 - 2. Then V(k) = u^k + u^-k is a square root of
 * a t^2 at k = (p - 1) / 4. */
static bool lucas_root(arith *ar, big *r, root_work *w, const big *p) {
    dot_limb t = 0;
    for (int32_t symbol = 0; symbol >= 0;) {
        t++;
        if (!big_mul_limb(ar, &w->trace, &w->square, t * t) ||
            !big_sub_limb(ar, &w->trace, &w->trace, 4) || !jacobi_symbol(ar, &symbol, &w->trace, p))
            return false;
    }
    const big divisor = big_view(&t, 1, false);
    bool exists = false;
    return big_add_limb(ar, &w->trace, &w->trace, 2) && big_shift_right(ar, &w->exponent, p, 2) &&
           lone_lucas(ar, &w->v, NULL, &w->trace, &w->exponent, p) &&
           modular_inverse(ar, r, &exists, &divisor, p) && big_mul(ar, r, r, &w->v) &&
           residue_of(ar, r, r, p);
}

static bool either_root(arith *ar, big *r, bool *exists, root_work *w, const big *p) {
    *exists = true;
    if (big_bits(&w->square) <= 1)
        return big_copy(ar, r, &w->square);
    int32_t symbol = 0;
    if (!jacobi_symbol(ar, &symbol, &w->square, p))
        return false;
    *exists = symbol > 0;
    if (!*exists)
        return big_set_zero(r);
    if (p->limbs[0] % 4 == 1)
        return lucas_root(ar, r, w, p);
    return big_add_limb(ar, &w->exponent, p, 1) &&
           big_shift_right(ar, &w->exponent, &w->exponent, 2) &&
           modular_pow(ar, r, &w->square, &w->exponent, p);
}

bool residue_sqrt(arith *ar, big *r, bool *exists, const big *a, const big *p) {
    root_work w = {0};
    big other = {0};
    const bool ok = residue_of(ar, &w.square, a, p) && either_root(ar, r, exists, &w, p) &&
                    big_sub(ar, &other, p, r);
    if (ok && big_compare(&other, r) < 0)
        big_swap(r, &other);
    big *const owned[] = {&w.square, &w.exponent, &w.v, &w.trace, &other};
    for (size_t i = 0; i < sizeof owned / sizeof owned[0]; i++)
        big_free(owned[i]);
    return ok;
}

/* ---- The Chinese remainder theorem ---- */

void congruence_free(congruence *c) {
    big_free(&c->value);
    big_free(&c->modulus);
}

/* With g = m s + n t, the value a + m k is b modulo n just if k = s (b - a) / g modulo n / g.
 * `other` is spoilt. */
static bool narrow(arith *ar, congruence *r, bool *exists, congruence *other) {
    big g = {0}, s = {0}, spare = {0};
    big *const k = &other->value, *const period = &other->modulus;
    bool ok = gcd_extended(ar, &g, &s, &spare, &r->modulus, period) &&
              big_sub(ar, k, k, &r->value) && big_divide(ar, k, &spare, k, &g);
    *exists = spare.size == 0;
    ok = ok && (!*exists || (big_divide(ar, period, NULL, period, &g) && big_mul(ar, k, k, &s) &&
                             residue_of(ar, k, k, period) && big_mul(ar, k, k, &r->modulus) &&
                             big_add(ar, &r->value, &r->value, k) &&
                             big_mul(ar, &r->modulus, &r->modulus, period)));
    big_free(&g);
    big_free(&s);
    big_free(&spare);
    return ok;
}

bool residue_intersect(arith *ar, congruence *r, bool *exists, const congruence *all,
                       size_t count) {
    *exists = true;
    if (count == 1)
        return arith_poll(ar) && residue_of(ar, &r->value, &all->value, &all->modulus) &&
               big_copy(ar, &r->modulus, &all->modulus);
    congruence upper = {0};
    const size_t half = count / 2;
    bool ok = residue_intersect(ar, r, exists, all, half);
    ok = ok && (!*exists || residue_intersect(ar, &upper, exists, all + half, count - half));
    ok = ok && (!*exists || narrow(ar, r, exists, &upper));
    congruence_free(&upper);
    return ok;
}
