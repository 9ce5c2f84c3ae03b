/* GNU readline, driven so that Ctrl-C needs no jump out of a signal handler. */
#ifndef CLI_PROMPT_EDITOR_H
#define CLI_PROMPT_EDITOR_H

#include "compile/compile.h"
#include "session/input.h"

typedef enum edit_outcome {
    EDIT_ENTERED,
    EDIT_ENDED,     /* by Ctrl-D */
    EDIT_CANCELLED, /* the cancel flag went up */
    EDIT_CUT_OFF    /* the terminal has gone, or a fatal signal is being put off */
} edit_outcome;

/* Tab completes the keywords, the built-ins and this program's names. */
void editor_start(const program *names);

/* Sets *line to what was entered, or to what had been typed when it was cut off; otherwise to NULL.
 * It may hold newlines, and is to be freed with free(). */
edit_outcome editor_read(input *in, const char *prompt_text, char **line);

/* From now on a signal that would end the process only cuts editor_read off. */
void editor_put_off_fatal_signals(void);

/* Undoes that. If such a signal has come meanwhile, the process ends here. */
void editor_allow_fatal_signals(void);

#endif
