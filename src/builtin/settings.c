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

static bool run_exit(invocation *in) {
    const big *const n = in->call->count > 0 ? integer_at(in, 0) : &(big){0};
    if (n == NULL)
        return false;
    if (n->negative || big_bits(n) > 8)
        return refuse_argument(in, 0, "be from 0 to 255");
    in->rt->exit_status = (uint8_t)big_limb(n, 0);
    in->rt->is_exiting = true;
    return fault_raise(&in->ar->fault, "the run is over");
}

static const builtin rows[] = {
    BUILTIN("exit", "[n]", run_exit, "Ends the run with the exit status n, or with 0.",
            "if (1 > 2) exit(3); 4", "4", .is_void = true),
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

const builtin_topic topic_settings =
    BUILTIN_TOPIC("settings", "Limits, options in force, and the exit status", rows);
