/* Horner's rule, from the last term back:  T <- p(k) (a(k) Q + T),  Q <- q(k) Q,  P <- p(k) P. */
#include "real/series/run.h"

#include "integer/limbs.h"

static inline bool scale_by_limb(arith *ar, big *first, big *second, dot_limb by) {
    return by == 1 || (big_mul_limb(ar, first, first, by) &&
                       (second == NULL || big_mul_limb(ar, second, second, by)));
}

/* Multiplies one or two numbers by |f(k)|, packing its factors into as few limbs as they fit. */
static inline bool scale(arith *ar, big *first, big *second, const polynomial *f, uint64_t k) {
    dot_limb packed = f->constant.limbs[0];
    if (f->constant.size > 1) {
        const big by = big_magnitude(&f->constant);
        packed = 1;
        if (!big_mul(ar, first, first, &by) ||
            (second != NULL && !big_mul(ar, second, second, &by)))
            return false;
    }
    for (const linear *l = f->linears; l < f->linears + f->count; l++) {
        const dot_limb value = l->slope * k + (dot_limb)l->offset;
        for (uint32_t n = 0; n < l->power; n++) {
            dot_limb more;
            if (__builtin_mul_overflow(packed, value, &more)) {
                if (!scale_by_limb(ar, first, second, packed))
                    return false;
                more = value;
            }
            packed = more;
        }
    }
    return scale_by_limb(ar, first, second, packed);
}

bool run_by_terms(arith *ar, run *r, const series *s, uint64_t first, uint64_t end, big *scratch) {
    big *p = &r->p.digits;
    big *q = &r->q.digits;
    big *t = &r->t.digits;
    big *a = &scratch[0];
    big *term = &scratch[1];
    r->p.twos = r->q.twos = r->t.twos = 0;
    r->removed.count = 0;
    bool ok = big_set_limb(ar, p, 1) && big_set_limb(ar, q, 1) && big_set_zero(t) &&
              big_mul_limb(ar, a, &s->a_slope, end) && big_add(ar, a, a, &s->a_offset);
    for (uint64_t k = end - 1; ok && k >= first; k--) {
        ok = big_sub(ar, a, a, &s->a_slope) && big_mul(ar, term, q, a) && big_add(ar, t, t, term) &&
             scale(ar, t, p, &s->p, k) && scale(ar, q, NULL, &s->q, k);
        if (s->p.constant.negative) {
            big_negate(t);
            big_negate(p);
        }
    }
    return ok && scaled_strip(ar, &r->p) && scaled_strip(ar, &r->q) && scaled_strip(ar, &r->t);
}
