/* The one place where x86 back ends get their intrinsics, so that tests can emulate them. */
#ifndef DOT_INTRINSICS_H
#define DOT_INTRINSICS_H

#ifdef DOT_EMULATED
#include "tests/emulated/intrinsics.h"
#else
#include <immintrin.h>
#endif

#endif
