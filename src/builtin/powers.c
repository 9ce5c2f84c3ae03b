#include "builtin/invocation.h"
#include "builtin/topics.h"
#include "real/bracket.h"
#include "real/rational.h"

/* Up to this degree a root is taken of an integer, which is that many times as long as the result.
 */
enum { MOST_DIRECT_DEGREE = 16 };

typedef struct exponent_use {
    void (*combine)(ball *r, const ball *logarithm, const ball *y);
} exponent_use;

static const exponent_use as_power = {ball_mul}, as_degree = {ball_div};

static void enclose_power(ball *r, const real_problem *p) {
    const exponent_use *const use = p->detail;
    ball logarithm, y, exponent;
    ball_init(&logarithm, ball_precision(r));
    ball_init(&exponent, ball_precision(r));
    ball_init_num(&y, p->y, ball_precision(r));
    ball_apply_num(&logarithm, real_log, SLOPE_STEEP_AT_0, p->x);
    use->combine(&exponent, &logarithm, &y);
    ball_apply(r, mpfr_exp, SLOPE_EXPONENTIAL, &exponent);
    ball_clear(&logarithm);
    ball_clear(&y);
    ball_clear(&exponent);
}

static bool give_integer_power(invocation *in, const num *x, const num *n) {
    return num_pow(in->ar, in->result, x, n, in->rt->scale) &&
           num_to_places(in->ar, in->result, in->result, in->rt->scale, NUM_CUT);
}

/* x^(numerator / degree) for x > 0, in lowest terms. p describes the same power. */
static bool give_fractional_power(invocation *in, real_problem p, const num *numerator,
                                  uint64_t degree) {
    const uint32_t scale = in->rt->scale;
    if (numerator->shape == 0 && numerator->low == 1 && degree > 0 &&
        degree <= MOST_DIRECT_DEGREE && degree * scale <= NUM_MAX_SCALE)
        return rational_cut_root(in->ar, in->result, p.x, degree, scale);
    num root = {0};
    bool exact;
    int32_t order = 0;
    bool ok =
        compare_with_one(in->ar, &order, p.x) && rational_root(in->ar, &root, &exact, p.x, degree);
    p.side_of_one = (order > 0) != num_is_negative(p.y) ? 1 : -1;
    ok = ok && (exact ? give_integer_power(in, &root, numerator)
                      : bracket(in->ar, in->result, &p, scale));
    num_free(&root);
    return ok;
}

static bool run_pow(invocation *in) {
    const num *const x = number_at(in, 0), *const y = number_at(in, 1);
    if (num_is_zero(x) && num_is_negative(y))
        return refuse_argument(in, 1, "not be negative when x is 0");
    bool integer;
    if (!num_is_integer(in->ar, &integer, y))
        return false;
    if (integer)
        return give_integer_power(in, x, y);
    if (num_is_negative(x))
        return refuse_argument(in, 1, "be an integer when x is negative");
    if (num_is_zero(x))
        return num_to_places(in->ar, in->result, x, in->rt->scale, NUM_CUT);
    const real_problem problem = {.enclose = enclose_power, .x = x, .y = y, .detail = &as_power};
    num numerator = {0};
    uint64_t degree;
    const bool ok = rational_lowest_terms(in->ar, &numerator, &degree, y) &&
                    give_fractional_power(in, problem, &numerator, degree);
    num_free(&numerator);
    return ok;
}

/* For an integer n >= 3. */
static bool give_root(invocation *in, const num *n) {
    const num *const x = number_at(in, 0), one = num_of_word(1, 0);
    if (num_is_zero(x))
        return num_to_places(in->ar, in->result, x, in->rt->scale, NUM_CUT);
    const bool negative = num_is_negative(x);
    num magnitude = {0};
    const real_problem problem = {
        .enclose = enclose_power, .x = negative ? &magnitude : x, .y = n, .detail = &as_degree};
    const bool ok =
        (!negative || num_negate(in->ar, &magnitude, x)) &&
        give_fractional_power(in, problem, &one, n->shape == 0 ? (uint64_t)n->low : 0) &&
        (!negative || num_negate(in->ar, in->result, in->result));
    num_free(&magnitude);
    return ok;
}

static bool run_cbrt(invocation *in) {
    const num three = num_of_word(3, 0);
    return give_root(in, &three);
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
    const bool ok =
        num_to_places(in->ar, &degree, number_at(in, 1), 0, NUM_CUT) && give_root(in, &degree);
    num_free(&degree);
    return ok;
}

static const builtin rows[] = {
    BUILTIN("pow", "x, y", run_pow,
            "x to the power y, to scale places. Unlike x ^ y, it takes a fractional y.",
            "pow(81, 0.25)", "3.00000000000000000000"),
    BUILTIN("p", "x, y", run_pow, "x to the power y, as pow(x, y).", "p(2, .5)",
            "1.41421356237309504880"),
    BUILTIN("root", "x, n", run_root, "The n-th root of x, to scale places, for an integer n >= 1.",
            "root(100, 5)", "2.51188643150958011108"),
    BUILTIN("cbrt", "x", run_cbrt, "The cube root of x, to scale places.", "cbrt(-8)",
            "-2.00000000000000000000"),
};

const builtin_topic topic_powers = BUILTIN_TOPIC("powers", "Powers and roots", rows);
