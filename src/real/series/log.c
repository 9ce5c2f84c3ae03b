/* Zuniga's series for the logarithm. With s = u - v, t = u + v and w = u v,
 *
 *     log(u / v) = s S / (60 w^2 t),   where S has
 *     a(k) = 2 (12 w - s^2)(s^2 + 6 w)(k + 1) + t^2 (s^2 - 6 w)
 *     p(k) = s^6 k (2k - 1),   q(k) = 6 w^2 t^2 (6k + 1)(6k + 5)
 *
 * Its terms are positive for u / v from 1/4 to 4, and shrink the faster the nearer that is to 1.
 * Other arguments first give up a power of two.
 *
 * That logarithm is 2 atanh(s / t). So with -s^2 for s^2, and 4 w = t^2 + s^2, the same formula
 * gives 2 atan(s / t). For s <= t its terms alternate, and shrink by a factor of 27 or more. */
#include "real/internal.h"
#include "real/series/ratio.h"
#include "real/series/series.h"

#include <math.h>

/* The series overtakes MPFR at about BITS_PER_COST * cost^2 bits. Above MOST_COST it never
 * overtakes rotations. Tuned on an AMD Zen 3. */
enum { LEAST_BITS = 1660, BITS_PER_COST = 150, MOST_COST = 9 };

static bool is_worth_its_cost(double cost, uint64_t bits) {
    return cost <= MOST_COST && (double)bits >= BITS_PER_COST * cost * cost;
}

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
static double formula_cost(double s, double t, double w) {
    const double typical_k_bits = 30;
    const double q_bits = 2 * log2(w * t) + log2(108);
    return (q_bits + typical_k_bits) / (q_bits - 6 * log2(s));
}

static double series_cost(reduced y) {
    const wide_ratio r = widen(y);
    return r.u == r.v ? 0
                      : formula_cost((double)(r.u > r.v ? r.u - r.v : r.v - r.u),
                                     (double)(r.u + r.v), (double)r.u * (double)r.v);
}

static double whole_cost(reduced y) {
    return series_cost(y) + (y.halvings != 0 ? series_cost(TWO) : 0);
}

static reduced cheapest_form(short_ratio x) {
    const lowest_terms terms = ratio_magnitude(x);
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
    return is_worth_its_cost(whole_cost(cheapest_form(x)), bits);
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

/* From s, t, w and the square, which is s^2 or its negative. */
static bool fill_formula(arith *ar, formula *f) {
    big *q = &f->series.q.constant;
    f->series.p = (polynomial){.count = 2, .linears = {{1, 0, 1}, {2, -1, 1}}};
    f->series.q = (polynomial){.count = 2, .linears = {{6, 1, 1}, {6, 5, 1}}};
    return fill_weights(ar, f) && big_pow(ar, &f->series.p.constant, &f->square, 3) &&
           big_mul(ar, q, &f->w, &f->w) && big_mul(ar, q, q, &f->t) &&
           big_mul_limb(ar, &f->below, q, 60) && big_mul(ar, q, q, &f->t) &&
           big_mul_limb(ar, q, q, 6);
}

/* The formula's value times B^limbs, less than 3 off. */
static bool sum_formula(arith *ar, big *r, formula *f, size_t limbs) {
    quotient sum = {0};
    big *above = &sum.numerator.digits;
    big *below = &sum.denominator.digits;
    const bool ok = fill_formula(ar, f) && series_sum(ar, &sum, &f->series, limbs) &&
                    big_mul(ar, above, above, &f->s) && big_mul(ar, below, below, &f->below) &&
                    quotient_to_fixed(ar, r, &sum, limbs);
    quotient_free(&sum);
    return ok;
}

static bool sum_log(arith *ar, big *r, reduced y, size_t limbs) {
    const wide_ratio ratio = widen(y);
    if (ratio.u == ratio.v)
        return big_set_zero(r);
    const dot_limb u_limbs[] = {(dot_limb)ratio.u, (dot_limb)(ratio.u >> LIMB_BITS)};
    const dot_limb v_limbs[] = {(dot_limb)ratio.v, (dot_limb)(ratio.v >> LIMB_BITS)};
    const big u = big_view(u_limbs, 2, false);
    const big v = big_view(v_limbs, 2, false);
    formula f = {0};
    const bool ok = big_sub(ar, &f.s, &u, &v) && big_add(ar, &f.t, &u, &v) &&
                    big_mul(ar, &f.w, &u, &v) && big_mul(ar, &f.square, &f.s, &f.s) &&
                    sum_formula(ar, r, &f, limbs);
    formula_free(&f);
    return ok;
}

/* The logarithm of 2 has no halvings, so the store can make it here. */
bool series_log(arith *ar, big *r, short_ratio x, size_t limbs) {
    const reduced y = cheapest_form(x);
    if (y.halvings == 0)
        return sum_log(ar, r, y, limbs);
    const dot_limb count = (dot_limb)(y.halvings < 0 ? -y.halvings : y.halvings);
    const big halvings = big_view(&count, 1, y.halvings < 0);
    const uint64_t bits = (limbs + 1) * LIMB_BITS;
    ball *const room = borrow_balls(ar, 1);
    if (room == NULL)
        return false;
    big *const twos = &room->mid;
    const ball *const log_2 = store_constant(ar, CONSTANT_LOG_2, bits);
    return return_balls(ar, room,
                        log_2 != NULL && ball_to_fixed(ar, twos, log_2, (int64_t)bits) &&
                            big_mul(ar, twos, twos, &halvings) && sum_log(ar, r, y, limbs + 1) &&
                            big_add(ar, r, r, twos) && big_shift_right(ar, r, r, LIMB_BITS));
}

/* ---- The arctangent ---- */

static lowest_terms at_most_one(short_ratio x) {
    const lowest_terms size = ratio_magnitude(x);
    return size.above <= size.below ? size : (lowest_terms){size.below, size.above};
}

bool series_atan_is_quicker(short_ratio x, uint64_t bits) {
    if (x.denominator == 0 || x.numerator == 0 || bits < LEAST_BITS)
        return false;
    const lowest_terms slope = at_most_one(x);
    const double s = (double)slope.above, t = (double)slope.below;
    return is_worth_its_cost(formula_cost(s, t, (s * s + t * t) / 4), bits);
}

/* s and t are doubled, so that w is an integer. */
bool series_atan(arith *ar, big *r, short_ratio x, size_t limbs) {
    const lowest_terms slope = at_most_one(x);
    const big s = big_view(&slope.above, 1, false), t = big_view(&slope.below, 1, false);
    formula f = {0};
    bool ok = big_mul(ar, &f.square, &s, &s) && big_mul(ar, &f.w, &t, &t) &&
              big_add(ar, &f.w, &f.w, &f.square) && big_shift_left(ar, &f.square, &f.square, 2) &&
              big_add(ar, &f.s, &s, &s) && big_add(ar, &f.t, &t, &t);
    big_negate(&f.square);
    ok = ok && sum_formula(ar, r, &f, limbs) && big_shift_right(ar, r, r, 1);
    formula_free(&f);
    return ok;
}
