/* The terminal as a session's standard input: editing, history, completion and commands. */
#ifndef CLI_PROMPT_PROMPT_H
#define CLI_PROMPT_PROMPT_H

#include "cli/prompt/commands.h"
#include "cli/prompt/history.h"

typedef struct prompt_settings {
    bool shows_prompt, shows_read_prompt;
    bool edits; /* with readline and history */
} prompt_settings;

typedef struct prompt {
    session *session;
    prompt_settings settings;
    bool has_started;
    history_file history;
    commands commands;
    char *entry; /* the lines of the statement being typed */
    size_t entry_length, entry_room;
} prompt;

/* Readline's state is global, so a process has one prompt. Nothing is set up until input is due. */
void prompt_attach(prompt *p, session *s, const prompt_settings *settings);
void prompt_detach(prompt *p);

#endif
