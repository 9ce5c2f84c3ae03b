/* The example of a built-in, as it has to be typed in this session to give what is shown. */
#ifndef CLI_PROMPT_EXAMPLE_H
#define CLI_PROMPT_EXAMPLE_H

#include "session/session.h"

void example_show(const session *s, const builtin *b);

#endif
