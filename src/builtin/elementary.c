#include "builtin/elementary.h"

static inline bool is_positive(const num *x) {
    return !num_is_negative(x) && !num_is_zero(x);
}

static bool find_if_outside(arith *ar, bool *is_outside, const num *x, real_domain domain) {
    if (domain == DOMAIN_POSITIVE) {
        *is_outside = !is_positive(x);
        return true;
    }
    if (domain == DOMAIN_OF_GAMMA)
        return is_positive(x) || num_is_integer(ar, is_outside, x);
    int32_t order;
    if (!compare_with_one(ar, &order, x))
        return false;
    *is_outside = domain == DOMAIN_UP_TO_ONE   ? order > 0
                  : domain == DOMAIN_UNDER_ONE ? order >= 0
                  : domain == DOMAIN_NOT_ONE   ? order == 0 && is_positive(x)
                                               : order < 0 || !is_positive(x);
    return true;
}

bool check_domain(invocation *in, size_t index, real_domain domain) {
    bool is_outside = false;
    return domain == DOMAIN_ALL ||
           (find_if_outside(in->ar, &is_outside, number_at(in, index), domain) &&
            (!is_outside || refuse_argument(in, index, real_domain_rule(domain))));
}

bool give_real(invocation *in, real_function f) {
    const num *const y = in->call->count > 1 ? number_at(in, 1) : NULL;
    return check_domain(in, 0, real_domain_of(f)) &&
           real_cut(in->ar, in->result, f, number_at(in, 0), y, in->rt->scale);
}

bool run_real(invocation *in) {
    return give_real(in, in->variant);
}

/* ---- Under -x ---- */

static const exact *logarithm_to(exact_context *cx, const exact *a, int64_t base) {
    exact_view view;
    return exact_log(cx, a, exact_view_of_word(&view, base));
}

static const exact *binary_logarithm(exact_context *cx, const exact *a) {
    return logarithm_to(cx, a, 2);
}

static const exact *common_logarithm(exact_context *cx, const exact *a) {
    return logarithm_to(cx, a, 10);
}

static const exact *in_degrees(exact_context *cx, const exact *a) {
    exact_view one;
    const exact *const degree = exact_degrees(cx, exact_view_of_word(&one, 1));
    const exact *const r = exact_div(cx, a, degree);
    exact_release(degree);
    return r;
}

static const exact *root_of_degree(exact_context *cx, const exact *a, const exact *n) {
    int32_t sign;
    if (!exact_sign(cx, &sign, n) || (sign == 0 && !exact_refuse(cx, "n", "not be zero", n)))
        return NULL;
    exact_view one;
    const exact *const exponent = exact_div(cx, exact_view_of_word(&one, 1), n);
    const exact *const r = exact_pow(cx, a, exponent);
    exact_release(exponent);
    return r;
}

static const exact *cube_root(exact_context *cx, const exact *a) {
    exact_view three;
    return root_of_degree(cx, a, exact_view_of_word(&three, 3));
}

/* The count of arguments chooses between the two. */
static const struct {
    exact_unary *of_one;
    exact_binary *of_two;
} exact_functions[REAL_FUNCTION_COUNT] = {
    [REAL_EXP] = {.of_one = exact_exp},
    [REAL_LOG] = {.of_one = exact_ln},
    [REAL_LOG2] = {.of_one = binary_logarithm},
    [REAL_LOG10] = {.of_one = common_logarithm},
    [REAL_SIN] = {.of_one = exact_sin},
    [REAL_COS] = {.of_one = exact_cos},
    [REAL_TAN] = {.of_one = exact_tan},
    [REAL_ASIN] = {.of_one = exact_asin},
    [REAL_ACOS] = {.of_one = exact_acos},
    [REAL_ATAN] = {.of_one = exact_atan},
    [REAL_SINH] = {.of_one = exact_sinh},
    [REAL_COSH] = {.of_one = exact_cosh},
    [REAL_TANH] = {.of_one = exact_tanh},
    [REAL_ASINH] = {.of_one = exact_asinh},
    [REAL_ACOSH] = {.of_one = exact_acosh},
    [REAL_ATANH] = {.of_one = exact_atanh},
    [REAL_GAMMA] = {.of_one = exact_gamma},
    [REAL_LGAMMA] = {.of_one = exact_lgamma},
    [REAL_ZETA] = {.of_one = exact_zeta},
    [REAL_ERF] = {.of_one = exact_erf},
    [REAL_ERFC] = {.of_one = exact_erfc},
    [REAL_TO_DEGREES] = {.of_one = in_degrees},
    [REAL_TO_RADIANS] = {.of_one = exact_degrees},
    [REAL_ATAN2] = {.of_two = exact_atan2},
    [REAL_LOG_BASE] = {exact_ln, exact_log},
    [REAL_POW] = {.of_two = exact_pow},
    [REAL_ROOT] = {cube_root, root_of_degree},
    [REAL_BESSEL_J] = {.of_two = exact_bessel},
};

bool run_real_exactly(invocation *in) {
    return in->call->count == 1 ? give_unary(in, exact_functions[in->variant].of_one)
                                : give_binary(in, exact_functions[in->variant].of_two);
}
