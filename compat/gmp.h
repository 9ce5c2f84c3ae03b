/* GMP's header, with mp_limb_t made the very type of uint64_t, and so of dot_limb.
 *
 * On macOS one is unsigned long and the other unsigned long long. Those are passed and stored
 * alike, so the compiled library cannot tell. But C forbids mixing pointers to them, and a cast
 * would only hide that from the programmer, not from the optimiser. */
#pragma GCC system_header

#include "config.h"

#include <stdint.h>

#undef _LONG_LONG_LIMB
#ifdef UINT64_IS_LONG_LONG
#define _LONG_LONG_LIMB 1
#endif

#include_next <gmp.h>

_Static_assert(__builtin_types_compatible_p(mp_limb_t, uint64_t) && GMP_NUMB_BITS == 64,
               "dotbc needs a GMP whose limbs are those of uint64_t");
