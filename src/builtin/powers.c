#include "builtin/elementary.h"
#include "builtin/topics.h"

static bool give_zero(invocation *in) {
    num_set_word(in->result, 0, in->rt->scale);
    return true;
}

static bool run_pow(invocation *in) {
    const num *const x = number_at(in, 0), *const y = number_at(in, 1);
    if (num_is_zero(x) && num_is_negative(y))
        return refuse_argument(in, 1, "not be negative when x is 0");
    bool integer;
    if (!num_is_integer(in->ar, &integer, y))
        return false;
    if (integer)
        return num_pow(in->ar, in->result, x, y, in->rt->scale) &&
               num_to_places(in->ar, in->result, in->result, in->rt->scale, NUM_CUT);
    if (num_is_negative(x))
        return refuse_argument(in, 1, "be an integer when x is negative");
    return num_is_zero(x) ? give_zero(in) : run_real(in);
}

static bool run_cbrt(invocation *in) {
    const num three = num_of_word(3, 0);
    return real_cut(in->ar, in->result, REAL_ROOT, number_at(in, 0), &three, in->rt->scale);
}

static bool run_root(invocation *in) {
    const num *const x = number_at(in, 0);
    const big *const n = truncated_at(in, 1);
    if (n == NULL)
        return false;
    if (n->negative || n->size == 0)
        return refuse_argument(in, 1, "be at least 1");
    if (num_is_negative(x) && n->limbs[0] % 2 == 0)
        return refuse_argument(in, 0, "not be negative when n is even");
    if (n->size == 1 && n->limbs[0] <= 2)
        return n->limbs[0] == 1 ? num_copy(in->ar, in->result, x)
                                : num_sqrt(in->ar, in->result, x, in->rt->scale);
    num degree = {0};
    const bool ok = num_to_places(in->ar, &degree, number_at(in, 1), 0, NUM_CUT) &&
                    real_cut(in->ar, in->result, REAL_ROOT, x, &degree, in->rt->scale);
    num_free(&degree);
    return ok;
}

static const builtin rows[] = {
    REAL_BUILTIN("pow", "x, y", run_pow,
                 "x to the power y{, to scale places}.{ Unlike x ^ y, it takes a fractional y.}",
                 "pow(81, 0.25)", "3.00000000000000000000", .variant = REAL_POW),
    REAL_BUILTIN("p", "x, y", run_pow, "x to the power y, as pow(x, y).", "p(2, .5)",
                 "1.41421356237309504880", .variant = REAL_POW),
    REAL_BUILTIN("root", "x, n", run_root,
                 "The n-th root of x{, to scale places, for an integer n >= 1}.", "root(100, 5)",
                 "2.51188643150958011108", .variant = REAL_ROOT),
    REAL_BUILTIN("cbrt", "x", run_cbrt, "The cube root of x{, to scale places}.", "cbrt(-8)",
                 "-2.00000000000000000000", .variant = REAL_ROOT),
};

const builtin_topic topic_powers = BUILTIN_TOPIC("powers", "Powers and roots", rows);
