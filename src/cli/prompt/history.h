/* The history file: one entry a line, with \n for a newline and \\ for a backslash. It is only ever
 * appended to, in one write for each entry, so prompts that are open at once lose nothing. */
#ifndef CLI_PROMPT_HISTORY_H
#define CLI_PROMPT_HISTORY_H

#include <stdbool.h>
#include <stddef.h>

/* {0} keeps no file. */
typedef struct history_file {
    char *path;
    char *unsaved; /* whole lines that wait for room on the disk */
    size_t unsaved_length, unsaved_room;
    bool is_failing; /* and the user has been told */
} history_file;

/* Gives readline the entries of $XDG_STATE_HOME/dotbc/history. A missing file has none. */
void history_open(history_file *h);

/* Gives the entry to readline and saves it. If that fails it warns, and tries again next time. */
void history_add(history_file *h, const char *entry);

void history_close(history_file *h);

#endif
