/* `help`, `help NAME` and `?NAME`. */
#ifndef CLI_PROMPT_HELP_H
#define CLI_PROMPT_HELP_H

#include "compile/compile.h"

/* What a line asks about, which may be empty; NULL bytes if it is no request for help. */
text help_request(const char *line);

void help_show(const program *p, text subject);

/* NULL past the last. */
const char *help_topic_name(size_t index);

#endif
