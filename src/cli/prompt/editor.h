/* GNU readline, driven so that Ctrl-C needs no jump out of a signal handler. */
#ifndef CLI_PROMPT_EDITOR_H
#define CLI_PROMPT_EDITOR_H

#include "compile/compile.h"
#include "session/input.h"

/* Tab completes the keywords, the built-ins and this program's names. */
void editor_start(const program *names);

/* Sets *line to what was entered, which may hold newlines and is to be freed with free(), or to
 * NULL at the end of input. False if the cancel flag went up instead. */
bool editor_read(input *in, const char *prompt_text, char **line);

#endif
