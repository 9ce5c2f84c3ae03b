#include "builtin/elementary.h"
#include "builtin/topics.h"
#include "real/bracket.h"

#include <math.h>

enum { TO_DEGREES, TO_RADIANS };

static bool run_atan(invocation *in) {
    const uint32_t scale = in->rt->scale;
    short_ratio x;
    if (!series_argument(in, &x))
        return false;
    if (x.denominator != 1 || (x.numerator != 1 && x.numerator != -1))
        return give_elementary(in, ATAN);
    return give_answer(in, series_pi(in->ar, in->answer, 2, scale), scale) &&
           (x.numerator > 0 || num_negate(in->ar, in->result, in->result));
}

static bool run_pi(invocation *in) {
    uint64_t places;
    return count_at(in, 0, &places) && num_check_scale(in->ar, places) &&
           give_answer(in, series_pi(in->ar, in->answer, 0, places), (uint32_t)places);
}

/* ---- Angles ---- */

/* A coordinate that changes by a share d of itself turns the point by less than d. */
static void enclose_angle(ball *r, const real_problem *p) {
    ball x, y;
    ball_init_num(&x, p->x, ball_precision(r));
    ball_init_num(&y, p->y, ball_precision(r));
    const double share = fmax(x.error - ball_exponent(&x), y.error - ball_exponent(&y)) + 1;
    ball_finish(r, mpfr_atan2(r->mid, y.mid, x.mid, MPFR_RNDN), share + 1);
    ball_clear(&x);
    ball_clear(&y);
}

static bool run_atan2(invocation *in) {
    const real_problem problem = {
        .enclose = enclose_angle, .x = number_at(in, 1), .y = number_at(in, 0)};
    if (num_is_zero(problem.x) && num_is_zero(problem.y))
        return fault_raise(&in->ar->fault, "y and x are both 0, and the origin has no angle");
    return bracket(in->ar, in->result, &problem, in->rt->scale);
}

static void enclose_conversion(ball *r, const real_problem *p) {
    const bool to_degrees = *(const uint32_t *)p->detail == TO_DEGREES;
    const num half_turn = num_of_word(180, 0);
    ball x, degrees, radians, product;
    ball_init_num(&x, p->x, ball_precision(r));
    ball_init_num(&degrees, &half_turn, 0);
    ball_init(&radians, ball_precision(r));
    ball_init(&product, ball_precision(r));
    ball_pi(&radians);
    ball_mul(&product, &x, to_degrees ? &degrees : &radians);
    ball_div(r, &product, to_degrees ? &radians : &degrees);
    ball_clear(&x);
    ball_clear(&degrees);
    ball_clear(&radians);
    ball_clear(&product);
}

static bool run_conversion(invocation *in) {
    const real_problem problem = {
        .enclose = enclose_conversion, .x = number_at(in, 0), .detail = &in->variant};
    return bracket(in->ar, in->result, &problem, in->rt->scale);
}

static const builtin rows[] = {
    BUILTIN("s", "x", run_elementary, "The sine of x radians.", "s(1)", ".84147098480789650665",
            .origin = BUILTIN_MATHLIB, .variant = SIN),
    BUILTIN("sin", "x", run_elementary, "The sine of x radians.", "sin(1)", ".84147098480789650665",
            .variant = SIN),
    BUILTIN("c", "x", run_elementary, "The cosine of x radians.", "c(1)", ".54030230586813971740",
            .origin = BUILTIN_MATHLIB, .variant = COS),
    BUILTIN("cos", "x", run_elementary, "The cosine of x radians.", "cos(0)",
            "1.00000000000000000000", .variant = COS),
    BUILTIN("t", "x", run_elementary, "The tangent of x radians.", "t(1)", "1.55740772465490223050",
            .variant = TAN),
    BUILTIN("tan", "x", run_elementary, "The tangent of x radians.", "tan(-.5)",
            "-.54630248984379051325", .variant = TAN),
    BUILTIN("asin", "x", run_elementary, "The arcsine of x, from -pi/2 to pi/2.", "asin(.5)",
            ".52359877559829887307", .variant = ASIN),
    BUILTIN("acos", "x", run_elementary, "The arccosine of x, from 0 to pi.", "acos(-1)",
            "3.14159265358979323846", .variant = ACOS),
    BUILTIN("a", "x", run_atan, "The arctangent of x, between -pi/2 and pi/2.", "a(1)",
            ".78539816339744830961", .origin = BUILTIN_MATHLIB),
    BUILTIN("atan", "x", run_atan, "The arctangent of x, between -pi/2 and pi/2.", "atan(2)",
            "1.10714871779409050301"),
    BUILTIN("atan2", "y, x", run_atan2, "The angle of the point (x, y), above -pi and up to pi.",
            "atan2(-1, -2)", "-2.67794504458898712224"),
    BUILTIN("a2", "y, x", run_atan2, "The angle of the point (x, y), as atan2(y, x).", "a2(1, -1)",
            "2.35619449019234492884"),
    BUILTIN("pi", "n", run_pi, "Pi, cut to n places.", "pi(5)", "3.14159"),
    BUILTIN("r2d", "x", run_conversion, "x radians in degrees.", "r2d(1)",
            "57.29577951308232087679", .variant = TO_DEGREES),
    BUILTIN("d2r", "x", run_conversion, "x degrees in radians.", "d2r(30)", ".52359877559829887307",
            .variant = TO_RADIANS),
};

const builtin_topic topic_trigonometry =
    BUILTIN_TOPIC("trigonometry", "Angles and trigonometric functions", rows);
