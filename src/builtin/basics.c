#include "builtin/invocation.h"
#include "builtin/topics.h"

#include <math.h>

/* The argument as a decimal. An exact one gets the fewest places that hold it, which are as many as
 * the twos or the fives in its denominator. */
static const num *decimal_of_argument(invocation *in) {
    if (value_is_num(value_at(in, 0)))
        return number_at(in, 0);
    exact_view view;
    const exact *const x = value_as_exact(&view, value_at(in, 0));
    const exact_fraction *const fraction = exact_as_fraction(x);
    double places = 0;
    if (fraction != NULL) {
        const double twos = (double)mpn_scan1(fraction->denominator.limbs, 0);
        places = fmax(twos, round((big_log2(&fraction->denominator) - twos) / log2(5)));
    }
    num *const decimal = &in->integers[0].cut;
    bool is_equal;
    return exact_to_places(&in->rt->exact, decimal, &is_equal, x, (uint64_t)places,
                           NUM_HALF_AWAY) &&
                   (is_equal || refuse_argument(in, 0, "be held as a decimal that ends"))
               ? decimal
               : NULL;
}

static bool run_length(invocation *in) {
    const builtin_argument *const x = &in->call->arguments[0];
    if (x->elements != NULL)
        return give_count(in, x->elements->length);
    if (value_is_string(x->scalar))
        return give_count(in, value_text(x->scalar).length);
    const num *const decimal = decimal_of_argument(in);
    uint64_t length;
    return decimal != NULL && num_length(in->ar, &length, decimal) && give_count(in, length);
}

static bool run_scale(invocation *in) {
    const num *const decimal = decimal_of_argument(in);
    return decimal != NULL && give_count(in, num_scale(decimal));
}

static bool run_sqrt(invocation *in) {
    return num_sqrt(in->ar, in->result, number_at(in, 0), in->rt->scale);
}

static bool run_sqrt_exactly(invocation *in) {
    return give_unary(in, exact_sqrt);
}

static bool run_read(invocation *in) {
    return runtime_read(in->rt, in->call->result);
}

static bool run_abs(invocation *in) {
    if (!value_is_num(value_at(in, 0)))
        return give_unary(in, exact_abs);
    const num *const x = number_at(in, 0);
    return (num_is_negative(x) ? num_negate : num_copy)(in->ar, in->result, x);
}

static bool run_sign(invocation *in) {
    int32_t order;
    if (!value_compare(in->rt, &order, value_at(in, 0), &(value){0}))
        return false;
    num_set_word(in->result, (order > 0) - (order < 0), 0);
    return true;
}

static bool check_divisor(invocation *in) {
    return !num_is_zero(number_at(in, 1)) || refuse_argument(in, 1, "not be zero");
}

static bool run_mod(invocation *in) {
    if (!value_is_num(value_at(in, 0)) || !value_is_num(value_at(in, 1)))
        return give_binary(in, exact_remainder);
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

static bool run_divmod_exactly(invocation *in) {
    value remainder = {0};
    const bool ok = give_binary(in, exact_quotient) &&
                    value_mul(in->rt, &remainder, in->call->result, value_at(in, 1)) &&
                    value_sub(in->rt, &remainder, value_at(in, 0), &remainder) &&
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
            "3", .origin = BUILTIN_KEYWORD, .run_exact = run_scale),
    BUILTIN("sqrt", "x", run_sqrt,
            "The square root of x{, to scale places, or to those of x if it has more}.", "sqrt(2)",
            "1.41421356237309504880", .origin = BUILTIN_KEYWORD, .run_exact = run_sqrt_exactly),
    BUILTIN("read", "", run_read, "The next number on standard input, read in ibase.", "x = read()",
            NULL, .origin = BUILTIN_KEYWORD),
    BUILTIN("abs", "x", run_abs, "x without its sign.", "abs(-1.50)", "1.50", .run_exact = run_abs),
    BUILTIN("sign", "x", run_sign, "-1, 0 or 1, as x is below, at or above zero.", "sign(-2.5)",
            "-1", .run_exact = run_sign),
    BUILTIN(
        "mod", "a, b", run_mod,
        "The remainder of a after taking a whole multiple of b, with the sign of b.{ Unlike a % b, "
        "it does not depend on scale.}",
        "mod(-7, 3)", "2", .run_exact = run_mod),
    BUILTIN("divmod", "a, b, r[]", run_divmod, "Gives a / b, and stores a % b in r[0].",
            "scale = 0; divmod(17, 5, r[]); r[0]", "3\n2", .run_exact = run_divmod_exactly),
};

const builtin_topic topic_basics = BUILTIN_TOPIC("basics", "Sizes, signs and remainders", rows);
