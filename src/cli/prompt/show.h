/* `show` and `show NAME`. */
#ifndef CLI_PROMPT_SHOW_H
#define CLI_PROMPT_SHOW_H

#include "session/session.h"

/* An empty name lists everything. False after Ctrl-C, or if memory or the output has failed. */
bool show(session *s, text name);

#endif
