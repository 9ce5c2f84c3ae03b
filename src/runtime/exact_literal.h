#ifndef RUNTIME_EXACT_LITERAL_H
#define RUNTIME_EXACT_LITERAL_H

#include "runtime/runtime.h"

/* Reads a number that the scanner has accepted under -x, and cuts nothing in any base:
 *
 *     WHOLE . FRACTION  e or E  SIGN EXPONENT  deg, or a size such as k or GiB
 *
 * A digit that is too big for the base is an error. r is unchanged after a failure. */
bool read_exact_literal(runtime *rt, value *r, text spelling, uint32_t base);

#endif
