/* The lines that the prompt answers itself. A command takes only text that as a program would be an
 * error, or would use a name that the user has not given a meaning. */
#ifndef CLI_PROMPT_COMMANDS_H
#define CLI_PROMPT_COMMANDS_H

#include "session/session.h"

typedef enum command_kind {
    COMMAND_HELP,
    COMMAND_SHOW,
    COMMAND_LOAD,
    COMMAND_TIME,
    COMMAND_NONE
} command_kind;

typedef struct request {
    command_kind kind;
    text argument; /* within the line, and perhaps empty */
} request;

/* Set `session` in a {0}. */
typedef struct commands {
    session *session;
    arena paths; /* of loaded files, which messages go on naming */
    enum { CLOCK_IDLE, CLOCK_WANTED, CLOCK_RUNNING } clock;
    double started_at;
    bool has_hinted_at_operator;
} commands;

/* NULL past the last. */
const char *commands_word(size_t index);

/* The line has no newline. */
request commands_recognise(const program *names, const char *line);

/* As input_line, for the start of a statement on standard input. A command is obeyed, and the line
 * is what it leaves for the parser. */
bool commands_take_line(commands *c, text *line);

/* For when the statement has been read, and is about to run. */
void commands_start_clock(commands *c);

void commands_free(commands *c);

#endif
