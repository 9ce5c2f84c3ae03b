/* The one place where x86 back ends get their intrinsics, so that tests can emulate them. */
#ifndef DOT_INTRINSICS_H
#define DOT_INTRINSICS_H

/* An emulated build brings its own, by the compiler's -include. */
#ifndef DOT_EMULATED
#include <immintrin.h>
#endif

#endif
