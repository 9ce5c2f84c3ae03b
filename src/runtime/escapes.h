/* The escapes that `print` expands in a string from the program. */
#ifndef RUNTIME_ESCAPES_H
#define RUNTIME_ESCAPES_H

#include "base/text.h"

#include <stdbool.h>

/* Takes from the start of *rest, which is not empty, and gives what that shows: the bytes up to a
 * backslash, or else the byte that one escape stands for. An unknown escape shows nothing. */
text escapes_take(text *rest);

#endif
