#include "real/internal.h"
#include "real/series/constants.h"

static const struct {
    unary_function *of_one;
    binary_function *of_two;
    real_domain domain;
} functions[REAL_FUNCTION_COUNT] = {
    [REAL_PI] = {.of_one = enclose_pi},
    [REAL_EXP] = {.of_one = enclose_exp},
    [REAL_LOG] = {.of_one = enclose_log, .domain = DOMAIN_POSITIVE},
    [REAL_LOG2] = {.of_one = enclose_log2, .domain = DOMAIN_POSITIVE},
    [REAL_LOG10] = {.of_one = enclose_log10, .domain = DOMAIN_POSITIVE},
    [REAL_SIN] = {.of_one = enclose_sin},
    [REAL_COS] = {.of_one = enclose_cos},
    [REAL_TAN] = {.of_one = enclose_tan},
    [REAL_ASIN] = {.of_one = enclose_asin, .domain = DOMAIN_UP_TO_ONE},
    [REAL_ACOS] = {.of_one = enclose_acos, .domain = DOMAIN_UP_TO_ONE},
    [REAL_ATAN] = {.of_one = enclose_atan},
    [REAL_SINH] = {.of_one = enclose_sinh},
    [REAL_COSH] = {.of_one = enclose_cosh},
    [REAL_TANH] = {.of_one = enclose_tanh},
    [REAL_ASINH] = {.of_one = enclose_asinh},
    [REAL_ACOSH] = {.of_one = enclose_acosh, .domain = DOMAIN_FROM_ONE},
    [REAL_ATANH] = {.of_one = enclose_atanh, .domain = DOMAIN_UNDER_ONE},
    [REAL_TO_DEGREES] = {.of_one = enclose_degrees},
    [REAL_TO_RADIANS] = {.of_one = enclose_radians},
    [REAL_GAMMA] = {.of_one = enclose_gamma, .domain = DOMAIN_OF_GAMMA},
    [REAL_LGAMMA] = {.of_one = enclose_lgamma, .domain = DOMAIN_OF_GAMMA},
    [REAL_ZETA] = {.of_one = enclose_zeta, .domain = DOMAIN_NOT_ONE},
    [REAL_ERF] = {.of_one = enclose_erf},
    [REAL_ERFC] = {.of_one = enclose_erfc},
    [REAL_ATAN2] = {.of_two = enclose_atan2},
    [REAL_LOG_BASE] = {.of_two = enclose_log_base, .domain = DOMAIN_POSITIVE},
    [REAL_POW] = {.of_two = enclose_pow},
    [REAL_ROOT] = {.of_two = enclose_root},
    [REAL_BESSEL_J] = {.of_two = enclose_bessel},
};

real_domain real_domain_of(real_function f) {
    return functions[f].domain;
}

const char *real_domain_rule(real_domain domain) {
    static const char *const rules[] = {[DOMAIN_POSITIVE] = "be above 0",
                                        [DOMAIN_UP_TO_ONE] = "be from -1 to 1",
                                        [DOMAIN_UNDER_ONE] = "be above -1 and below 1",
                                        [DOMAIN_FROM_ONE] = "be at least 1",
                                        [DOMAIN_NOT_ONE] = "differ from 1",
                                        [DOMAIN_OF_GAMMA] = "not be 0 or a negative integer"};
    return rules[domain];
}

real_side real_known_side(real_function f, bool x_is_negative, int64_t top, const ball *value) {
    enum { HALF = 1, ONE = 2, TWO = 4 };
    const int32_t x_sign = x_is_negative ? -1 : 1;
    switch (f) {
    case REAL_SIN:
    case REAL_COS:
    case REAL_TANH:
    case REAL_ERF:
    case REAL_BESSEL_J:
        return (real_side){-1, ONE};
    case REAL_EXP:
        return (real_side){x_sign, ONE};
    case REAL_COSH:
        return (real_side){1, ONE};
    case REAL_ZETA: /* from -8 to 0 its magnitude is under a half */
        return (real_side){x_is_negative && top > 1 ? 0 : x_sign,
                           x_is_negative || value->mid.negative ? HALF : ONE};
    case REAL_ERFC:
        return ball_to_double(value) < 1.5 ? (real_side){-x_sign, ONE} : (real_side){-1, TWO};
    default:
        return (real_side){0};
    }
}

bool real_fits(arith *ar, uint64_t precision) {
    return fault_unless_fits(&ar->fault, (double)precision / LIMB_BITS * SERIES_PEAK_BYTES,
                             "the result");
}

bool real_enclose(arith *ar, ball *r, real_function f, const ball *x, const ball *y,
                  uint64_t precision) {
    enum { LEAST_PRECISION = 16, UNCHECKED_PRECISION = 1 << 16 };
    assert(r != x && r != y);
    if ((x != NULL && ball_is_unknown(x)) || (y != NULL && ball_is_unknown(y)))
        return ball_set_unknown(r);
    if (precision < LEAST_PRECISION)
        precision = LEAST_PRECISION;
    if (precision > UNCHECKED_PRECISION && !real_fits(ar, precision))
        return false;
    /* While a ball is borrowed, nothing in the store is trimmed. */
    ball *const hold = borrow_balls(ar, 1);
    if (hold == NULL)
        return false;
    return return_balls(ar, hold,
                        functions[f].of_one != NULL ? functions[f].of_one(ar, r, x, precision)
                                                    : functions[f].of_two(ar, r, x, y, precision));
}
