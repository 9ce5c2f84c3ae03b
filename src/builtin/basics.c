#include "builtin/invocation.h"
#include "builtin/topics.h"

enum { LESSER, GREATER };

static bool run_length(invocation *in) {
    const builtin_argument *const x = &in->call->arguments[0];
    if (x->elements != NULL)
        return give_count(in, x->elements->length);
    if (value_is_string(x->scalar))
        return give_count(in, value_text(x->scalar).length);
    uint64_t length;
    return num_length(in->ar, &length, number_at(in, 0)) && give_count(in, length);
}

static bool run_scale(invocation *in) {
    return give_count(in, num_scale(number_at(in, 0)));
}

static bool run_sqrt(invocation *in) {
    return num_sqrt(in->ar, in->result, number_at(in, 0), in->rt->scale);
}

static bool run_read(invocation *in) {
    return runtime_read(in->rt, in->call->result);
}

static bool run_abs(invocation *in) {
    const num *const x = number_at(in, 0);
    return (num_is_negative(x) ? num_negate : num_copy)(in->ar, in->result, x);
}

static bool run_sign(invocation *in) {
    const num *const x = number_at(in, 0);
    num_set_word(in->result, num_is_negative(x) ? -1 : !num_is_zero(x), 0);
    return true;
}

static bool run_extreme(invocation *in) {
    const num *const a = number_at(in, 0), *const b = number_at(in, 1);
    int32_t order;
    return num_compare(in->ar, &order, a, b) &&
           num_copy(in->ar, in->result, (in->variant == GREATER ? order > 0 : order < 0) ? a : b);
}

static bool check_divisor(invocation *in) {
    return !num_is_zero(number_at(in, 1)) || refuse_argument(in, 1, "not be zero");
}

static bool run_mod(invocation *in) {
    const num *const b = number_at(in, 1);
    num *const r = in->result;
    return check_divisor(in) && num_mod(in->ar, r, number_at(in, 0), b, 0) &&
           (num_is_zero(r) || num_is_negative(r) == num_is_negative(b) || num_add(in->ar, r, r, b));
}

static bool run_divmod(invocation *in) {
    const num *const a = number_at(in, 0), *const b = number_at(in, 1);
    value remainder = {0};
    const bool ok = check_divisor(in) && num_div(in->ar, in->result, a, b, in->rt->scale) &&
                    num_mod(in->ar, &remainder.number, a, b, in->rt->scale) &&
                    array_store(in->ar, in->call->arguments[2].elements, 0, &remainder);
    value_free(&remainder);
    return ok;
}

static const builtin rows[] = {
    BUILTIN("length", "x", run_length,
            "The digits in a number, the bytes in a string, or, as length(a[]), one more than the "
            "highest index used in an array.",
            "length(123.45)", "5", .origin = BUILTIN_KEYWORD, .takes_anything = true),
    BUILTIN("scale", "x", run_scale, "The number of digits after the point in x.", "scale(1.250)",
            "3", .origin = BUILTIN_KEYWORD),
    BUILTIN("sqrt", "x", run_sqrt,
            "The square root of x, to scale places, or to those of x if it has more.", "sqrt(2)",
            "1.41421356237309504880", .origin = BUILTIN_KEYWORD),
    BUILTIN("read", "", run_read, "The next number on standard input, read in ibase.", "x = read()",
            NULL, .origin = BUILTIN_KEYWORD),
    BUILTIN("abs", "x", run_abs, "x without its sign.", "abs(-1.50)", "1.50"),
    BUILTIN("sign", "x", run_sign, "-1, 0 or 1, as x is below, at or above zero.", "sign(-2.5)",
            "-1"),
    BUILTIN("max", "a, b", run_extreme, "The greater of a and b; b if they are equal.",
            "max(2, 10)", "10", .variant = GREATER),
    BUILTIN("min", "a, b", run_extreme, "The lesser of a and b; b if they are equal.", "min(2, 10)",
            "2", .variant = LESSER),
    BUILTIN(
        "mod", "a, b", run_mod,
        "What is left of a after taking a whole multiple of b, with the sign of b. Unlike a % b, "
        "it does not depend on scale.",
        "mod(-7, 3)", "2"),
    BUILTIN("divmod", "a, b, r[]", run_divmod, "Gives a / b, and stores a % b in r[0].",
            "scale = 0; divmod(17, 5, r[]); r[0]", "3\n2"),
};

const builtin_topic topic_basics = BUILTIN_TOPIC("basics", "Sizes, signs and remainders", rows);
