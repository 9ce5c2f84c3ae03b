#include "builtin/elementary.h"
#include "builtin/topics.h"

static bool run_pi(invocation *in) {
    uint64_t places;
    return count_at(in, 0, &places) && num_check_scale(in->ar, places) &&
           real_cut(in->ar, in->result, REAL_PI, NULL, NULL, (uint32_t)places);
}

static bool run_atan2(invocation *in) {
    if (num_is_zero(number_at(in, 0)) && num_is_zero(number_at(in, 1)))
        return fault_raise(&in->ar->fault, "y and x are both 0, and the origin has no angle");
    return run_real(in);
}

static const builtin rows[] = {
    REAL_BUILTIN("s", "x", run_real, "The sine of x radians.", "s(1)", ".84147098480789650665",
                 .origin = BUILTIN_MATHLIB, .variant = REAL_SIN),
    REAL_BUILTIN("sin", "x", run_real, "The sine of x radians.", "sin(1)", ".84147098480789650665",
                 .variant = REAL_SIN),
    REAL_BUILTIN("c", "x", run_real, "The cosine of x radians.", "c(1)", ".54030230586813971740",
                 .origin = BUILTIN_MATHLIB, .variant = REAL_COS),
    REAL_BUILTIN("cos", "x", run_real, "The cosine of x radians.", "cos(0)",
                 "1.00000000000000000000", .variant = REAL_COS),
    REAL_BUILTIN("t", "x", run_real, "The tangent of x radians.", "t(1)", "1.55740772465490223050",
                 .variant = REAL_TAN),
    REAL_BUILTIN("tan", "x", run_real, "The tangent of x radians.", "tan(-.5)",
                 "-.54630248984379051325", .variant = REAL_TAN),
    REAL_BUILTIN("asin", "x", run_real, "The arcsine, or inverse sine, of x, from -pi/2 to pi/2.",
                 "asin(.5)", ".52359877559829887307", .variant = REAL_ASIN),
    REAL_BUILTIN("acos", "x", run_real, "The arccosine, or inverse cosine, of x, from 0 to pi.",
                 "acos(-1)", "3.14159265358979323846", .variant = REAL_ACOS),
    REAL_BUILTIN("a", "x", run_real,
                 "The arctangent, or inverse tangent, of x, between -pi/2 and pi/2.", "a(1)",
                 ".78539816339744830961", .origin = BUILTIN_MATHLIB, .variant = REAL_ATAN),
    REAL_BUILTIN("atan", "x", run_real,
                 "The arctangent, or inverse tangent, of x, between -pi/2 and pi/2.", "atan(2)",
                 "1.10714871779409050301", .variant = REAL_ATAN),
    REAL_BUILTIN("atan2", "y, x", run_atan2,
                 "The angle of the point (x, y), above -pi and up to pi.", "atan2(-1, -2)",
                 "-2.67794504458898712224", .variant = REAL_ATAN2),
    REAL_BUILTIN("a2", "y, x", run_atan2, "The angle of the point (x, y), as atan2(y, x).",
                 "a2(1, -1)", "2.35619449019234492884", .variant = REAL_ATAN2),
    BUILTIN("pi", "n", run_pi, "Pi, cut to n places.", "pi(5)", "3.14159", .variant = REAL_PI),
    REAL_BUILTIN("r2d", "x", run_real, "x radians in degrees.", "r2d(1)", "57.29577951308232087679",
                 .variant = REAL_TO_DEGREES),
    REAL_BUILTIN("d2r", "x", run_real, "x degrees in radians.", "d2r(30)", ".52359877559829887307",
                 .variant = REAL_TO_RADIANS),
};

const builtin_topic topic_trigonometry =
    BUILTIN_TOPIC("trigonometry", "Angles and trigonometric functions", rows);
