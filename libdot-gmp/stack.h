/* libdot needs more stack than GMP's products do, and the host may have allowed only for those. */
#ifndef DOT_GMP_STACK_H
#define DOT_GMP_STACK_H

#include <stdbool.h>

/* False too on a stack whose size is unknown, such as a coroutine's or a signal handler's own. */
bool dot_gmp_has_stack(void);

#endif
