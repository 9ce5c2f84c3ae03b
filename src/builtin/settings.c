#include "builtin/invocation.h"
#include "builtin/topics.h"

static bool run_limit(invocation *in) {
    return give_count(in, in->variant);
}

static bool run_line_length(invocation *in) {
    const uint32_t length = in->rt->out.line_length;
    return give_count(in, length > 0 ? length - 1 : 0);
}

static bool run_global_stacks(invocation *in) {
    return give_count(in, in->rt->global_stacks);
}

static bool run_leading_zero(invocation *in) {
    return give_count(in, in->rt->style.leading_zero);
}

static const builtin rows[] = {
    BUILTIN("maxibase", "", run_limit, "The greatest ibase.", "maxibase()", "36",
            .variant = MAX_IBASE),
    BUILTIN("maxobase", "", run_limit, "The greatest obase.", "maxobase()", "2147483647",
            .variant = MAX_OBASE),
    BUILTIN("maxscale", "", run_limit, "The greatest scale.", "maxscale()", "2147483647",
            .variant = NUM_MAX_SCALE),
    BUILTIN("line_length", "", run_line_length,
            "The width of a wrapped line with its backslash, or 0 if lines are not wrapped.",
            "line_length()", "69"),
    BUILTIN("global_stacks", "", run_global_stacks, "1 under the option -g, otherwise 0.",
            "global_stacks()", "0"),
    BUILTIN("leading_zero", "", run_leading_zero, "1 under the option -z, otherwise 0.",
            "leading_zero()", "0"),
};

const builtin_topic topic_settings = BUILTIN_TOPIC("settings", "Limits and options in force", rows);
