#ifndef CLI_PROMPT_COMPLETE_H
#define CLI_PROMPT_COMPLETE_H

#include "compile/compile.h"

/* Makes readline's Tab complete keywords, built-ins, commands, the program's own names, and after a
 * command its topics or files. */
void complete_from(const program *names);

#endif
