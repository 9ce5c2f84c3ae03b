#include "builtin/elementary.h"

#include "real/bracket.h"
#include "real/fixed.h"
#include "real/rational.h"

enum { SHORTEST_SERIES_SCALE = 100 };

typedef struct method {
    mpfr_function *evaluate;
    ball_slope slope;
    real_domain domain;
    /* A real_problem's side_of_one, for a negative and for a positive argument. */
    int32_t sides_of_one[2];
    fixed_function *fixed; /* may be NULL */
} method;

static const method methods[] = {
    [SIN] = {mpfr_sin, SLOPE_GENTLE, .sides_of_one = {-1, -1}, .fixed = fixed_sin},
    [COS] = {mpfr_cos, SLOPE_GENTLE, .sides_of_one = {-1, -1}, .fixed = fixed_cos},
    [TAN] = {mpfr_tan, .slope = SLOPE_TANGENT},
    [ASIN] = {mpfr_asin, SLOPE_STEEP_AT_1, .domain = DOMAIN_UP_TO_ONE},
    [ACOS] = {mpfr_acos, SLOPE_STEEP_AT_1, .domain = DOMAIN_UP_TO_ONE},
    [ATAN] = {mpfr_atan, SLOPE_GENTLE, .fixed = fixed_atan},
    [EXP] = {mpfr_exp, SLOPE_EXPONENTIAL, .sides_of_one = {-1, 1}, .fixed = fixed_exp},
    [LOG] = {real_log, SLOPE_STEEP_AT_0, .domain = DOMAIN_POSITIVE, .fixed = fixed_log},
    [SINH] = {mpfr_sinh, .slope = SLOPE_EXPONENTIAL},
    [COSH] = {mpfr_cosh, SLOPE_EXPONENTIAL, .sides_of_one = {1, 1}},
    [TANH] = {mpfr_tanh, SLOPE_GENTLE, .sides_of_one = {-1, -1}},
    [ASINH] = {mpfr_asinh, .slope = SLOPE_GENTLE},
    [ACOSH] = {mpfr_acosh, SLOPE_STEEP_AT_1, .domain = DOMAIN_FROM_ONE},
    [ATANH] = {mpfr_atanh, SLOPE_STEEP_AT_1, .domain = DOMAIN_UNDER_ONE},
};

bool check_domain(invocation *in, size_t index, real_domain domain) {
    const num *const x = number_at(in, index);
    if (domain == DOMAIN_ALL)
        return true;
    if (domain == DOMAIN_POSITIVE)
        return (!num_is_negative(x) && !num_is_zero(x)) || refuse_argument(in, index, "be above 0");
    int32_t order;
    if (!compare_with_one(in->ar, &order, x))
        return false;
    if (domain == DOMAIN_UP_TO_ONE)
        return order <= 0 || refuse_argument(in, index, "be from -1 to 1");
    if (domain == DOMAIN_UNDER_ONE)
        return order < 0 || refuse_argument(in, index, "be above -1 and below 1");
    return (order >= 0 && !num_is_negative(x)) || refuse_argument(in, index, "be at least 1");
}

static void enclose_elementary(ball *r, const real_problem *p) {
    const method *const f = p->detail;
    ball_apply_num(r, f->evaluate, f->slope, p->x);
}

bool give_elementary(invocation *in, elementary which) {
    const method *const f = &methods[which];
    const num *const x = number_at(in, 0);
    if (!check_domain(in, 0, f->domain))
        return false;
    if (f->fixed != NULL && fixed_try(in->result, f->fixed, x, in->rt->scale))
        return true;
    const real_problem problem = {.enclose = enclose_elementary,
                                  .x = x,
                                  .detail = f,
                                  .side_of_one = f->sides_of_one[!num_is_negative(x)]};
    return bracket(in->ar, in->result, &problem, in->rt->scale);
}

bool run_elementary(invocation *in) {
    return give_elementary(in, in->variant);
}

bool series_argument(invocation *in, short_ratio *r) {
    *r = (short_ratio){0, 1};
    if (in->rt->scale < SHORTEST_SERIES_SCALE)
        return true;
    num numerator = {0};
    uint64_t denominator;
    const bool ok = rational_lowest_terms(in->ar, &numerator, &denominator, number_at(in, 0));
    if (ok && denominator > 0 && num_form_of(&numerator) == NUM_WORD)
        *r = (short_ratio){numerator.low, denominator};
    num_free(&numerator);
    return ok;
}
