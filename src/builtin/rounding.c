#include "builtin/invocation.h"
#include "builtin/topics.h"

#include <math.h>

/* Moving the point this far left brings x below a half, and any further it rounds the same. */
static int64_t farthest_shift(const num *x) {
    return 2 + (num_is_zero(x) ? 0 : (int64_t)fmax(num_log2(x) / LOG2_OF_TEN, 0));
}

/* A negative count of places rounds to tens, hundreds and so on. */
static bool run_round(invocation *in) {
    const num *const x = number_at(in, 0);
    int64_t places = 0;
    if (in->call->count > 1 && !signed_count_at(in, 1, &places))
        return false;
    if (places >= 0)
        return num_to_places(in->ar, in->result, x, (uint64_t)places, in->variant);
    const int64_t zeros = places == INT64_MIN ? INT64_MAX : -places, farthest = farthest_shift(x);
    return num_shift(in->ar, in->result, x, -(zeros < farthest ? zeros : farthest)) &&
           num_to_places(in->ar, in->result, in->result, 0, in->variant) &&
           num_shift(in->ar, in->result, in->result, zeros);
}

/* Howard's forms drop the sign of the count, and leave a zero as it is. */
static bool run_round_magnitude(invocation *in) {
    const num *const x = number_at(in, 0);
    uint64_t places;
    return count_at(in, 1, &places) &&
           num_to_places(in->ar, in->result, x, num_is_zero(x) ? num_scale(x) : places,
                         in->variant);
}

static bool run_ceil(invocation *in) {
    return in->call->count > 1
               ? run_round_magnitude(in)
               : num_to_places(in->ar, in->result, number_at(in, 0), 0, NUM_CEILING);
}

/* A negative count moves the point first, as in run_round. */
static bool run_round_exactly(invocation *in) {
    runtime *const rt = in->rt;
    value *const r = in->call->result;
    const value *const x = value_at(in, 0);
    const num_rounding rounding = in->variant == NUM_AWAY ? NUM_CEILING : in->variant;
    int64_t places = 0;
    if (in->call->count > 1 && !signed_count_at(in, 1, &places))
        return false;
    if (places >= 0)
        return value_is_num(x) ? value_copy(in->ar, r, x)
                               : value_to_places(rt, in->result, x, (uint64_t)places, rounding);
    exact_view ten, exponent, view;
    exact_steps s = {0};
    const exact *const unit = exact_step(&s, exact_pow(&rt->exact, exact_view_of_word(&ten, 10),
                                                       exact_view_of_word(&exponent, places)));
    const exact *const moved =
        exact_step(&s, exact_mul(&rt->exact, value_as_exact(&view, x), unit));
    const bool ok = moved != NULL &&
                    exact_to_places(&rt->exact, in->result, NULL, moved, 0, rounding) &&
                    num_shift(in->ar, in->result, in->result, -places);
    exact_finish(&s, NULL);
    return ok;
}

#define ROUNDING(...) BUILTIN(__VA_ARGS__, .run_exact = run_round_exactly)

static const builtin rows[] = {
    ROUNDING(
        "round", "x, [n]", run_round,
        "x rounded to n places, or to an integer; halves go away from zero. A negative n rounds "
        "to tens, hundreds and so on.",
        "round(2.675, 2)", "2.68", .variant = NUM_HALF_AWAY),
    ROUNDING("floor", "x, [n]", run_round, "x rounded down to n places, or to an integer.",
             "floor(-1.5)", "-2", .variant = NUM_FLOOR),
    ROUNDING("trunc", "x, [n]", run_round, "x cut toward zero to n places, or to an integer.",
             "trunc(-1.5)", "-1", .variant = NUM_CUT),
    ROUNDING("ceil", "x, [n]", run_ceil,
             "The least integer that is not below x. With n, x rounded away from zero to n places.",
             "ceil(-1.5); ceil(-1.001, 2)", "-1\n-1.01", .variant = NUM_AWAY),
    ROUNDING("r", "x, n", run_round_magnitude, "x rounded to n places; halves go away from zero.",
             "r(1.005, 2)", "1.01", .variant = NUM_HALF_AWAY),
};

const builtin_topic topic_rounding = BUILTIN_TOPIC("rounding", "Rounding", rows);
