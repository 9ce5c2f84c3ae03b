/* The exponential, its inverses, and the hyperbolic functions. */
#include "builtin/elementary.h"
#include "builtin/topics.h"

/* GNU bc's stand-in for minus infinity is 1 - 10^scale. */
static bool run_l(invocation *in) {
    if (!num_is_negative(number_at(in, 0)) && !num_is_zero(number_at(in, 0)))
        return run_real(in);
    const num one = num_of_word(1, 0);
    num *const r = in->result;
    return num_shift(in->ar, r, &one, in->rt->scale) && num_sub(in->ar, r, &one, r) &&
           num_to_places(in->ar, r, r, in->rt->scale, NUM_CUT);
}

static bool run_log(invocation *in) {
    if (in->call->count == 1)
        return give_real(in, REAL_LOG);
    return check_domain(in, 0, DOMAIN_POSITIVE) && check_domain(in, 1, DOMAIN_POSITIVE) &&
           check_domain(in, 1, DOMAIN_NOT_ONE) && run_real(in);
}

static const builtin rows[] = {
    REAL_BUILTIN("e", "x", run_real, "The exponential of x.", "e(1)", "2.71828182845904523536",
                 .origin = BUILTIN_MATHLIB, .variant = REAL_EXP),
    REAL_BUILTIN("exp", "x", run_real, "The exponential of x.", "exp(-1)", ".36787944117144232159",
                 .variant = REAL_EXP),
    REAL_BUILTIN("l", "x", run_l, "The natural logarithm of x.{ For x <= 0 it gives 1 - 10^scale.}",
                 "l(2)", ".69314718055994530941", .origin = BUILTIN_MATHLIB, .variant = REAL_LOG),
    REAL_BUILTIN("ln", "x", run_real, "The natural logarithm of x, for x > 0.", "ln(10)",
                 "2.30258509299404568401", .variant = REAL_LOG),
    REAL_BUILTIN("log", "x, [b]", run_log,
                 "The logarithm of x to base b, or the natural one without b.", "log(81, 3)",
                 "4.00000000000000000000", .variant = REAL_LOG_BASE),
    REAL_BUILTIN("l2", "x", run_real, "The logarithm of x to base 2.", "l2(10)",
                 "3.32192809488736234787", .variant = REAL_LOG2),
    REAL_BUILTIN("l10", "x", run_real, "The logarithm of x to base 10.", "l10(2)",
                 ".30102999566398119521", .variant = REAL_LOG10),
    REAL_BUILTIN("log2", "x", run_real, "The logarithm of x to base 2.", "log2(64)",
                 "6.00000000000000000000", .variant = REAL_LOG2),
    REAL_BUILTIN("log10", "x", run_real, "The logarithm of x to base 10.", "log10(.001)",
                 "-3.00000000000000000000", .variant = REAL_LOG10),
    REAL_BUILTIN("sinh", "x", run_real, "The hyperbolic sine of x.", "sinh(1)",
                 "1.17520119364380145688", .variant = REAL_SINH),
    REAL_BUILTIN("cosh", "x", run_real, "The hyperbolic cosine of x.", "cosh(1)",
                 "1.54308063481524377847", .variant = REAL_COSH),
    REAL_BUILTIN("tanh", "x", run_real, "The hyperbolic tangent of x.", "tanh(1)",
                 ".76159415595576488811", .variant = REAL_TANH),
    REAL_BUILTIN("asinh", "x", run_real, "The inverse of sinh.", "asinh(1)",
                 ".88137358701954302523", .variant = REAL_ASINH),
    REAL_BUILTIN("acosh", "x", run_real, "The inverse of cosh, for x >= 1.", "acosh(2)",
                 "1.31695789692481670862", .variant = REAL_ACOSH),
    REAL_BUILTIN("atanh", "x", run_real, "The inverse of tanh, for x between -1 and 1.",
                 "atanh(.5)", ".54930614433405484569", .variant = REAL_ATANH),
};

const builtin_topic topic_logarithms =
    BUILTIN_TOPIC("logarithms", "Exponentials, logarithms and hyperbolic functions", rows);
