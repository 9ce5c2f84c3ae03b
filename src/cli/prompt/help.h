/* `help`, `help WORD` and `?WORD`. Every page fits a screen of 24 by 80. */
#ifndef CLI_PROMPT_HELP_H
#define CLI_PROMPT_HELP_H

#include "session/session.h"

/* An empty subject lists the topics, and one that is no name is searched for. */
void help_show(const session *s, text subject);

/* NULL past the last. */
const char *help_topic_name(size_t index);

#endif
