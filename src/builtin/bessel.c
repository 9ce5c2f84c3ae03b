#include "builtin/elementary.h"
#include "builtin/topics.h"

static bool run_bessel(invocation *in) {
    num order = {0};
    const bool ok =
        truncated_at(in, 0) != NULL &&
        num_to_places(in->ar, &order, number_at(in, 0), 0, NUM_CUT) &&
        real_cut(in->ar, in->result, REAL_BESSEL_J, &order, number_at(in, 1), in->rt->scale);
    num_free(&order);
    return ok;
}

static const builtin rows[] = {
    REAL_BUILTIN("j", "n, x", run_bessel,
                 "The Bessel function of the first kind, of integer order n, at x.", "j(0, 1)",
                 ".76519768655796655144", .origin = BUILTIN_MATHLIB, .variant = REAL_BESSEL_J),
};

const builtin_topic topic_bessel = BUILTIN_TOPIC("bessel", "Bessel functions", rows);
