/* The exponential, its inverses, and the hyperbolic functions. */
#include "builtin/elementary.h"
#include "builtin/topics.h"
#include "real/bracket.h"
#include "real/rational.h"

static bool run_exp(invocation *in) {
    const uint32_t scale = in->rt->scale;
    short_ratio x;
    if (!series_argument(in, &x))
        return false;
    return series_exp_is_quicker(x, scale)
               ? give_answer(in, series_exp(in->ar, in->answer, x, scale), scale)
               : give_elementary(in, EXP);
}

static bool run_ln(invocation *in) {
    const uint32_t scale = in->rt->scale;
    short_ratio x;
    if (!series_argument(in, &x))
        return false;
    return series_log_is_quicker(x, scale)
               ? give_answer(in, series_log(in->ar, in->answer, x, scale), scale)
               : give_elementary(in, LOG);
}

/* GNU bc's stand-in for minus infinity is 1 - 10^scale. */
static bool run_l(invocation *in) {
    if (!num_is_negative(number_at(in, 0)) && !num_is_zero(number_at(in, 0)))
        return run_ln(in);
    const num one = num_of_word(1, 0);
    num *const r = in->result;
    return num_shift(in->ar, r, &one, in->rt->scale) && num_sub(in->ar, r, &one, r) &&
           num_to_places(in->ar, r, r, in->rt->scale, NUM_CUT);
}

/* ---- Other bases: the problem is the logarithm of x to the base y ---- */

static void enclose_log(ball *r, const real_problem *p) {
    ball above, below;
    ball_init(&above, ball_precision(r));
    ball_init(&below, ball_precision(r));
    ball_apply_num(&above, real_log, SLOPE_STEEP_AT_0, p->x);
    ball_apply_num(&below, real_log, SLOPE_STEEP_AT_0, p->y);
    ball_div(r, &above, &below);
    ball_clear(&above);
    ball_clear(&below);
}

/* It is m / n in lowest terms just when some rational t has x = t^m and y = t^n. */
static bool log_is_exactly(arith *ar, bool *exact, const real_problem *p, const num *candidate) {
    num m = {0}, of_x = {0}, of_y = {0};
    uint64_t n;
    bool ok = rational_lowest_terms(ar, &m, &n, candidate);
    const bool inverse = num_is_negative(&m);
    const uint64_t degree = m.shape != 0 ? 0 : inverse ? -(uint64_t)m.low : (uint64_t)m.low;
    ok = ok && rational_root(ar, &of_x, exact, p->x, degree) &&
         (!*exact || rational_root(ar, &of_y, exact, p->y, n));
    if (ok && *exact) {
        const num one = num_of_word(1, 0);
        int32_t order = 1;
        ok = (!inverse || num_mul(ar, &of_x, &of_x, &of_y, NUM_MAX_SCALE)) &&
             num_compare(ar, &order, &of_x, inverse ? &one : &of_y);
        *exact = order == 0;
    }
    num_free(&m);
    num_free(&of_x);
    num_free(&of_y);
    return ok;
}

static bool give_log(invocation *in, const num *base) {
    enum { LONG_SCALE = 1000 };
    const real_problem problem = {
        .enclose = enclose_log, .x = number_at(in, 0), .y = base, .is_exactly = log_is_exactly};
    const uint32_t scale = in->rt->scale;
    bool exact = false;
    /* An exact result shows itself in its first places, which cost next to nothing. */
    if (scale > LONG_SCALE && !(bracket(in->ar, in->result, &problem, RATIONAL_MOST_PLACES) &&
                                log_is_exactly(in->ar, &exact, &problem, in->result)))
        return false;
    return exact ? num_to_places(in->ar, in->result, in->result, scale, NUM_CUT)
                 : bracket(in->ar, in->result, &problem, scale);
}

static bool run_fixed_log(invocation *in) {
    const num base = num_of_word(in->variant, 0);
    return check_domain(in, 0, DOMAIN_POSITIVE) && give_log(in, &base);
}

static bool run_log(invocation *in) {
    int32_t order;
    return check_domain(in, 0, DOMAIN_POSITIVE) && check_domain(in, 1, DOMAIN_POSITIVE) &&
           compare_with_one(in->ar, &order, number_at(in, 1)) &&
           (order != 0 || refuse_argument(in, 1, "differ from 1")) &&
           give_log(in, number_at(in, 1));
}

static const builtin rows[] = {
    BUILTIN("e", "x", run_exp, "The exponential of x.", "e(1)", "2.71828182845904523536",
            .origin = BUILTIN_MATHLIB),
    BUILTIN("exp", "x", run_exp, "The exponential of x.", "exp(-1)", ".36787944117144232159"),
    BUILTIN("l", "x", run_l, "The natural logarithm of x. For x <= 0 it gives 1 - 10^scale.",
            "l(2)", ".69314718055994530941", .origin = BUILTIN_MATHLIB),
    BUILTIN("ln", "x", run_ln, "The natural logarithm of x, for x > 0.", "ln(10)",
            "2.30258509299404568401"),
    BUILTIN("log", "x, b", run_log, "The logarithm of x to base b.", "log(81, 3)",
            "4.00000000000000000000"),
    BUILTIN("l2", "x", run_fixed_log, "The logarithm of x to base 2.", "l2(10)",
            "3.32192809488736234787", .variant = 2),
    BUILTIN("l10", "x", run_fixed_log, "The logarithm of x to base 10.", "l10(2)",
            ".30102999566398119521", .variant = 10),
    BUILTIN("sinh", "x", run_elementary, "The hyperbolic sine of x.", "sinh(1)",
            "1.17520119364380145688", .variant = SINH),
    BUILTIN("cosh", "x", run_elementary, "The hyperbolic cosine of x.", "cosh(1)",
            "1.54308063481524377847", .variant = COSH),
    BUILTIN("tanh", "x", run_elementary, "The hyperbolic tangent of x.", "tanh(1)",
            ".76159415595576488811", .variant = TANH),
    BUILTIN("asinh", "x", run_elementary, "The inverse of sinh.", "asinh(1)",
            ".88137358701954302523", .variant = ASINH),
    BUILTIN("acosh", "x", run_elementary, "The inverse of cosh, for x >= 1.", "acosh(2)",
            "1.31695789692481670862", .variant = ACOSH),
    BUILTIN("atanh", "x", run_elementary, "The inverse of tanh, for x between -1 and 1.",
            "atanh(.5)", ".54930614433405484569", .variant = ATANH),
};

const builtin_topic topic_logarithms =
    BUILTIN_TOPIC("logarithms", "Exponentials, logarithms and hyperbolic functions", rows);
