#include "builtin/invocation.h"
#include "builtin/topics.h"
#include "real/bracket.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_ORDER = 100000, /* MPFR's time grows with the square of the order */
    LEAST_CLIMBED_ORDER = 32,
    QUICK_ORDER = 1000,
    QUICK_SCALE = 1000
};

/* For |x| >= n + 1, by J(k + 1) = 2k J(k) / x - J(k - 1). MPFR can take hours over a high order
 * when x is higher still. Each step errs by under 2^(3 - precision). By the Wronskian and
 * J^2 + Y^2 < 2 / (pi sqrt(x^2 - k^2)) (Watson, 13.74), later steps magnify that less than n times.
 */
static void climb(ball *r, uint64_t order, const ball *x) {
    mpfr_t before, step, term;
    mpfr_inits2(ball_precision(r), before, step, term, NULL);
    mpfr_j0(before, x->mid, MPFR_RNDN);
    mpfr_j1(r->mid, x->mid, MPFR_RNDN);
    mpfr_ui_div(step, 2, x->mid, MPFR_RNDN);
    for (uint64_t k = 1; k < order; k++) {
        mpfr_mul_ui(term, step, k, MPFR_RNDN);
        mpfr_fms(before, term, r->mid, before, MPFR_RNDN);
        mpfr_swap(before, r->mid);
    }
    const double error = 2 * ceil(log2((double)order)) + 4 - (double)ball_precision(r);
    ball_finish(r, 0, fmax(error, x->error) + 1);
    mpfr_clears(before, step, term, NULL);
}

/* No derivative of J is above 1 in magnitude. J(-n) is (-1)^n J(n), and MPFR has no quick way for
 * a negative order at a large x. */
static void enclose_bessel(ball *r, const real_problem *p) {
    const int64_t n = *(const int64_t *)p->detail;
    const int64_t order = imaxabs(n);
    ball x;
    ball_init_num(&x, p->x, ball_precision(r));
    if (order >= LEAST_CLIMBED_ORDER && mpfr_cmpabs_ui(x.mid, (uint64_t)order + 1) >= 0)
        climb(r, (uint64_t)order, &x);
    else
        ball_finish(r, mpfr_jn(r->mid, order, x.mid, MPFR_RNDN), x.error);
    if (n < 0 && order % 2 == 1)
        mpfr_neg(r->mid, r->mid, MPFR_RNDN);
    ball_clear(&x);
}

/* |J(n, x)| <= |x / 2|^n / n! <= |e x / 2n|^n, and log2(e / 2) is under 0.45. */
static bool bessel_vanishes(const big *n, const num *x, uint32_t scale) {
    if (n->size == 0 || num_is_zero(x))
        return n->size > 0;
    return exp2(big_log2(n)) * (num_log2(x) - big_log2(n) + 0.45) < -(scale * LOG2_OF_TEN + 1);
}

static bool run_bessel(invocation *in) {
    const num *const x = number_at(in, 1);
    const big *const n = truncated_at(in, 0);
    const uint32_t scale = in->rt->scale;
    int64_t order;
    if (n == NULL || !num_to_int64(in->ar, &order, number_at(in, 0)))
        return false;
    if (bessel_vanishes(n, x, scale)) {
        num_set_word(in->result, 0, scale);
        return true;
    }
    if (order < -MOST_ORDER || order > MOST_ORDER) {
        char requirement[64];
        snprintf(requirement, sizeof requirement, "be within the limit of %d for so large an x",
                 MOST_ORDER);
        return refuse_argument(in, 0, requirement);
    }
    const real_problem problem = {.enclose = enclose_bessel,
                                  .x = x,
                                  .detail = &order,
                                  .side_of_one = -1,
                                  .always_slow = order < -QUICK_ORDER || order > QUICK_ORDER ||
                                                 scale > QUICK_SCALE};
    return bracket(in->ar, in->result, &problem, scale);
}

static const builtin rows[] = {
    BUILTIN("j", "n, x", run_bessel,
            "The Bessel function of the first kind, of integer order n, at x.", "j(0, 1)",
            ".76519768655796655144", .origin = BUILTIN_MATHLIB),
};

const builtin_topic topic_bessel = BUILTIN_TOPIC("bessel", "Bessel functions", rows);
