/* Zuniga's series for the logarithm. With s = u - v, t = u + v and w = u v,
 *
 *     log(u / v) = s S / (60 w^2 t),   where S has
 *     a(k) = 2 (12 w - s^2)(s^2 + 6 w)(k + 1) + t^2 (s^2 - 6 w)
 *     p(k) = s^6 k (2k - 1),   q(k) = 6 w^2 t^2 (6k + 1)(6k + 5)
 *
 * Its terms are positive for u / v from 1/4 to 4, and shrink the faster the nearer that is to 1.
 * Other arguments first give up a power of two. */
#include "integer/limbs.h"
#include "real/series/ratio.h"
#include "real/series/series.h"

#include <math.h>

/* The series overtakes MPFR at about BITS_PER_COST * cost^2 bits, on an AMD Zen 3. */
enum { LEAST_BITS = 1660, BITS_PER_COST = 150 };

/* The ratio x / 2^halvings. */
typedef struct reduced {
    lowest_terms x;
    int32_t halvings;
} reduced;

static const reduced TWO = {{2, 1}, 0};

/* The same, as u / v in lowest terms. */
typedef struct wide_ratio {
    unsigned __int128 u, v;
} wide_ratio;

static wide_ratio widen(reduced y) {
    wide_ratio r = {y.x.above, y.x.below};
    *(y.halvings > 0 ? &r.v : &r.u) <<= y.halvings > 0 ? y.halvings : -y.halvings;
    while ((r.u | r.v) % 2 == 0) {
        r.u /= 2;
        r.v /= 2;
    }
    return r;
}

/* The bits that the terms take up, for each bit of the result. */
static double series_cost(reduced y) {
    const double typical_k_bits = 30;
    const wide_ratio r = widen(y);
    if (r.u == r.v)
        return 0;
    const double s = (double)(r.u > r.v ? r.u - r.v : r.v - r.u);
    const double q_bits = 2 * log2((double)r.u * (double)r.v * (double)(r.u + r.v)) + log2(108);
    return (q_bits + typical_k_bits) / (q_bits - 6 * log2(s));
}

static double whole_cost(reduced y) {
    return series_cost(y) + (y.halvings != 0 ? series_cost(TWO) : 0);
}

static reduced cheapest_form(short_ratio x) {
    const lowest_terms terms = ratio_reduce(x);
    const double bits = log2((double)terms.above / (double)terms.below);
    const reduced plain = {terms, 0};
    const reduced down = {terms, (int32_t)floor(bits)};
    const reduced up = {terms, down.halvings + 1};
    const reduced halved = whole_cost(down) <= whole_cost(up) ? down : up;
    return fabs(bits) <= 2 && whole_cost(plain) <= whole_cost(halved) ? plain : halved;
}

static bool has_series(short_ratio x) {
    return x.denominator != 0 && x.numerator > 0 && (uint64_t)x.numerator != x.denominator;
}

bool series_log_is_quicker(short_ratio x, uint64_t bits) {
    if (!has_series(x) || bits < LEAST_BITS)
        return false;
    const double cost = whole_cost(cheapest_form(x));
    return (double)bits >= BITS_PER_COST * cost * cost;
}

typedef struct formula {
    series series;
    big s, below; /* the factor s / (60 w^2 t) */
    big t, w, square, spare;
} formula;

static void formula_free(formula *f) {
    big *const all[] = {&f->series.p.constant,
                        &f->series.q.constant,
                        &f->series.a_slope,
                        &f->series.a_offset,
                        &f->s,
                        &f->below,
                        &f->t,
                        &f->w,
                        &f->square,
                        &f->spare};
    for (size_t i = 0; i < sizeof all / sizeof(big *); i++)
        big_free(all[i]);
}

static bool fill_weights(arith *ar, formula *f) {
    big *slope = &f->series.a_slope;
    big *offset = &f->series.a_offset;
    return big_mul_limb(ar, slope, &f->w, 12) && big_sub(ar, slope, slope, &f->square) &&
           big_mul_limb(ar, &f->spare, &f->w, 6) && big_sub(ar, offset, &f->square, &f->spare) &&
           big_add(ar, &f->spare, &f->spare, &f->square) && big_mul(ar, slope, slope, &f->spare) &&
           big_mul_limb(ar, slope, slope, 2) && big_mul(ar, offset, offset, &f->t) &&
           big_mul(ar, offset, offset, &f->t) && big_add(ar, offset, offset, slope);
}

static bool fill_formula(arith *ar, formula *f, wide_ratio r) {
    const dot_limb u_limbs[] = {(dot_limb)r.u, (dot_limb)(r.u >> LIMB_BITS)};
    const dot_limb v_limbs[] = {(dot_limb)r.v, (dot_limb)(r.v >> LIMB_BITS)};
    const big u = big_view(u_limbs, 2, false);
    const big v = big_view(v_limbs, 2, false);
    big *q = &f->series.q.constant;
    return big_sub(ar, &f->s, &u, &v) && big_add(ar, &f->t, &u, &v) && big_mul(ar, &f->w, &u, &v) &&
           big_mul(ar, &f->square, &f->s, &f->s) && fill_weights(ar, f) &&
           big_pow(ar, &f->series.p.constant, &f->s, 6) && big_mul(ar, q, &f->w, &f->w) &&
           big_mul(ar, q, q, &f->t) && big_mul_limb(ar, &f->below, q, 60) &&
           big_mul(ar, q, q, &f->t) && big_mul_limb(ar, q, q, 6);
}

/* log(y) * B^limbs, less than 3 off. */
static bool sum_log(arith *ar, big *r, reduced y, size_t limbs) {
    const wide_ratio ratio = widen(y);
    if (ratio.u == ratio.v)
        return big_set_zero(r);
    formula f = {.series = {.p = {.count = 2, .linears = {{1, 0, 1}, {2, -1, 1}}},
                            .q = {.count = 2, .linears = {{6, 1, 1}, {6, 5, 1}}}}};
    quotient sum = {0};
    big *above = &sum.numerator.digits;
    big *below = &sum.denominator.digits;
    const bool ok = fill_formula(ar, &f, ratio) && series_sum(ar, &sum, &f.series, limbs) &&
                    big_mul(ar, above, above, &f.s) && big_mul(ar, below, below, &f.below) &&
                    quotient_to_fixed(ar, r, &sum, limbs);
    quotient_free(&sum);
    formula_free(&f);
    return ok;
}

bool series_log(arith *ar, big *r, short_ratio x, size_t limbs) {
    const reduced y = cheapest_form(x);
    if (y.halvings == 0)
        return sum_log(ar, r, y, limbs);
    const dot_limb count = (dot_limb)(y.halvings < 0 ? -y.halvings : y.halvings);
    const big halvings = big_view(&count, 1, y.halvings < 0);
    big twos = {0};
    const bool ok = sum_log(ar, &twos, TWO, limbs + 1) && big_mul(ar, &twos, &twos, &halvings) &&
                    sum_log(ar, r, y, limbs + 1) && big_add(ar, r, r, &twos) &&
                    big_shift_right(ar, r, r, LIMB_BITS);
    big_free(&twos);
    return ok;
}
