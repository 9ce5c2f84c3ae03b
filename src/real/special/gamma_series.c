/* Gamma to many digits, where the Bernoulli numbers of MPFR's method would take minutes.
 *
 * Euler's integral is cut at a large N. What lies below is a series, and what lies above is at most
 * 2 N^(x - 1) e^-N if N >= 2x. So, within 2 / N inside the bracket,
 *
 *     gamma(x) = N^x e^-N (1 / x + N / (x (x + 1)) + N^2 / (x (x + 1) (x + 2)) + ...).
 *
 * The bracket is about e^N. Past 2N + |x| terms, all the rest are less than the last. */
#include "real/special/special.h"

enum { MOST_WHOLE_BITS = 10, GUARD_BITS = 64, RUN = 32 };

bool gamma_series_suits(const ball *x, uint64_t precision) {
    enum { MOST_BITS = 2000000 };
    return ball_top(x) <= MOST_WHOLE_BITS && precision <= MOST_BITS &&
           precision >= (x->ratio.denominator != 0 ? GAMMA_RATIO_BITS : GAMMA_SERIES_BITS);
}

/* The bracket is summed RUN terms at a time. As a multiple of the term before it, a run adds up to
 * `sums` over `divisors`, and ends with `leap` over `divisors`. Both are polynomials in the run's
 * index, so a table of differences gives each from the last by additions alone. */
typedef struct bracket {
    ball above, below; /* x is their ratio, so that a short fraction gives short polynomials */
    int64_t cut;       /* N */
    uint64_t bits;
    ball divisors[RUN + 1], sums[RUN + 1], leap;
} bracket;

/* Leaves the values for the first RUN + 1 runs in the tables. */
static bool work_out_first_runs(arith *ar, bracket *b) {
    ball *const factor = borrow_balls(ar, 2), *const growth = factor + 1;
    const uint64_t bits = b->bits;
    bool ok = ball_round(ar, factor, &b->above, bits) && ball_set_word(ar, growth, b->cut) &&
              ball_mul(ar, growth, growth, &b->below, bits);
    for (size_t i = 0; ok && i <= RUN; i++) {
        ball *const divisor = &b->divisors[i], *const sum = &b->sums[i];
        ok = arith_poll(ar) && ball_set_word(ar, divisor, 1) && ball_set_word(ar, &b->leap, 1);
        for (size_t j = 0; ok && j < RUN; j++)
            ok = ball_add(ar, factor, factor, &b->below, bits) &&
                 ball_mul(ar, divisor, divisor, factor, bits) &&
                 ball_mul(ar, &b->leap, &b->leap, growth, bits) &&
                 ball_mul(ar, sum, sum, factor, bits) && ball_add(ar, sum, sum, &b->leap, bits);
    }
    return return_balls(ar, factor, ok);
}

static bool take_differences(arith *ar, ball *table, uint64_t bits) {
    bool ok = true;
    for (size_t order = 1; order <= RUN; order++) {
        for (size_t i = RUN; ok && i >= order; i--)
            ok = ball_sub(ar, &table[i], &table[i], &table[i - 1], bits);
    }
    return ok;
}

static bool advance(arith *ar, ball *table, uint64_t bits) {
    bool ok = true;
    for (size_t i = 0; ok && i < RUN; i++)
        ok = ball_add(ar, &table[i], &table[i], &table[i + 1], bits);
    return ok;
}

/* A product that has lost its sign ends the sum too, which is then unknown. */
static bool is_small_term(const ball *power, const ball *product) {
    return ball_top(power) < ball_top(product) || ball_sign(product) == 0;
}

/* The last term is `power` over `product`, and the sum so far is r over `product`. */
static bool sum_runs(arith *ar, ball *r, bracket *b) {
    ball *const power = borrow_balls(ar, 3), *const product = power + 1, *const part = power + 2;
    const uint64_t bits = b->bits;
    bool ok = ball_round(ar, power, &b->below, bits) && ball_round(ar, r, &b->below, bits) &&
              ball_round(ar, product, &b->above, bits);
    const int64_t least_terms = 2 * b->cut + (1 << MOST_WHOLE_BITS);
    for (int64_t terms = 0; ok && (terms < least_terms || !is_small_term(power, product));
         terms += RUN)
        ok = arith_poll(ar) && ball_mul(ar, part, power, b->sums, bits) &&
             ball_mul(ar, r, r, b->divisors, bits) && ball_add(ar, r, r, part, bits) &&
             ball_mul(ar, product, product, b->divisors, bits) &&
             ball_mul(ar, power, power, &b->leap, bits) && advance(ar, b->divisors, bits) &&
             advance(ar, b->sums, bits);
    ok = ok && ball_div(ar, r, r, product, bits);
    if (ok)
        ball_widen(r, bound_add(bound_div(ball_greatest(power), ball_least(product)),
                                bound_of(2 / (double)b->cut, 0)));
    return return_balls(ar, power, ok);
}

/* The tables magnify an error by up to the number of runs, to the power RUN. */
static bool enclose_bracket(arith *ar, ball *r, const ball *x, int64_t cut, uint64_t precision) {
    const dot_limb parts[2] = {magnitude_of(x->ratio.numerator), x->ratio.denominator};
    const big numerator = big_view(&parts[0], 1, x->ratio.numerator < 0);
    const big denominator = big_view(&parts[1], 1, false);
    const bool is_ratio = x->ratio.denominator != 0;
    bracket b = {.above = is_ratio ? ball_view(&numerator, 0) : ball_center(x),
                 .below = is_ratio ? ball_view(&denominator, 0) : ball_one,
                 .cut = cut,
                 .bits = precision + RUN * bit_length(precision)};
    const bool ok = work_out_first_runs(ar, &b) && take_differences(ar, b.divisors, b.bits) &&
                    take_differences(ar, b.sums, b.bits) && sum_runs(ar, r, &b);
    for (size_t i = 0; i <= RUN; i++) {
        ball_free(&b.divisors[i]);
        ball_free(&b.sums[i]);
    }
    ball_free(&b.leap);
    return ok;
}

bool gamma_by_series(arith *ar, ball *r, const ball *x, uint64_t precision) {
    const uint64_t bits = precision + GUARD_BITS;
    const double size = fmax(ball_to_double(x), 0);
    const int64_t cut = (int64_t)((double)bits * M_LN2 + size * log((double)bits + 16 * size));
    const ball point = x->ratio.denominator != 0 ? *x : ball_center(x);
    ball *const n = borrow_balls(ar, 3), *const exponent = n + 1, *const weight = n + 2;
    const bool ok = ball_set_word(ar, n, cut) && enclose_log(ar, exponent, n, bits) &&
                    ball_mul(ar, exponent, exponent, &point, bits) &&
                    ball_sub(ar, exponent, exponent, n, bits) &&
                    enclose_exp(ar, weight, exponent, bits) &&
                    enclose_bracket(ar, r, x, cut, bits) && ball_mul(ar, r, r, weight, precision);
    return return_balls(ar, n, ok);
}
