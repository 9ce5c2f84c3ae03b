#include "builtin/elementary.h"
#include "builtin/topics.h"

static const builtin rows[] = {
    REAL_BUILTIN("gamma", "x", run_real, "The gamma function: gamma(n + 1) is the factorial of n.",
                 "gamma(.5)", "1.77245385090551602729", .variant = REAL_GAMMA),
    REAL_BUILTIN("lgamma", "x", run_real, "The natural logarithm of the magnitude of gamma(x).",
                 "lgamma(100)", "359.13420536957539877604", .variant = REAL_LGAMMA),
    REAL_BUILTIN("zeta", "x", run_real, "Riemann's zeta function, for any x but 1.", "zeta(3)",
                 "1.20205690315959428539", .variant = REAL_ZETA),
    REAL_BUILTIN("erf", "x", run_real, "The error function.", "erf(1)", ".84270079294971486934",
                 .variant = REAL_ERF),
    REAL_BUILTIN("erfc", "x", run_real, "The complementary error function, 1 - erf(x).", "erfc(5)",
                 ".00000000000153745979", .variant = REAL_ERFC),
};

const builtin_topic topic_special =
    BUILTIN_TOPIC("special", "Gamma, zeta and the error function", rows);
