#ifndef CLI_PROMPT_COMPLETE_H
#define CLI_PROMPT_COMPLETE_H

#include "compile/compile.h"

/* Makes readline's Tab complete keywords, built-ins, help topics and the program's own names. */
void complete_from(const program *names);

#endif
