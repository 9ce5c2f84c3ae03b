/* The built-in functions whose values come from src/real. */
#ifndef BUILTIN_ELEMENTARY_H
#define BUILTIN_ELEMENTARY_H

#include "builtin/invocation.h"
#include "real/real.h"

bool check_domain(invocation *in, size_t index, real_domain domain);

/* The result is a function of the one or two arguments, cut to scale. The first is checked against
 * the function's domain. */
bool give_real(invocation *in, real_function f);

/* The same, for a row whose variant is the function. */
bool run_real(invocation *in);

/* The body of all such rows under -x, where nothing is cut. */
bool run_real_exactly(invocation *in);

#define REAL_BUILTIN(...) BUILTIN(__VA_ARGS__, .run_exact = run_real_exactly)

#endif
