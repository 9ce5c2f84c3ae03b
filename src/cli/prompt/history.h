/* The history file: one entry a line, with \n for a newline and \\ for a backslash. It is only ever
 * appended to, in one write for each entry, so prompts that are open at once lose nothing. */
#ifndef CLI_PROMPT_HISTORY_H
#define CLI_PROMPT_HISTORY_H

#include "base/text.h"

#include <stdbool.h>

/* $XDG_STATE_HOME/dotbc/history, for mem_free; NULL if there is no home or no memory. */
char *history_path(void);

/* Gives readline an entry, unless it repeats the last. */
void history_remember(const char *entry);

/* Gives the file's entries to readline. A missing file has none. */
void history_load(const char *path);

/* Makes the directories too. False leaves the cause in errno. */
bool history_save(char *path, text entry);

#endif
