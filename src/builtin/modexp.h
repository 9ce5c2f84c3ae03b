/* The bodies of modexp and modexp_each, whose rows are in primes.c. */
#ifndef BUILTIN_MODEXP_H
#define BUILTIN_MODEXP_H

#include "builtin/invocation.h"

bool run_modexp(invocation *in);
bool run_modexp_each(invocation *in);

#endif
