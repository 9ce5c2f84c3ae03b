/* GMP's own functions, where the linker can name them. */
#include "config.h"
#include "libdot-gmp/own.h"

#ifdef GMP_IS_WRAPPED
#define SYMBOL(name) __real___gmpn_##name
#else /* nothing replaces them */
#define SYMBOL(name) __gmpn_##name
#endif

#define DECLARATION(name) dot_gmp_##name SYMBOL(name);
#define INITIALIZER(name) .name = SYMBOL(name),

DOT_GMP_FUNCTIONS(DECLARATION) /* NOLINT(readability-redundant-declaration) */

dot_gmp_functions dot_gmp_own = {DOT_GMP_FUNCTIONS(INITIALIZER)};

const char *dot_gmp_version(void) {
    return gmp_version;
}
