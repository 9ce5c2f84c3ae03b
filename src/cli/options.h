/* What the command line and the environment ask for. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/command.h"
#include "cli/prompt/prompt.h"

typedef enum source_kind {
    SOURCE_FILE,
    SOURCE_EXPRESSION,
    SOURCE_EACH,
    SOURCE_STANDARD_INPUT
} source_kind;

typedef struct program_source {
    source_kind kind;
    const char *argument;
} program_source;

typedef int command(arith *ar, const command_line *line);

typedef struct options {
    session_settings session;
    prompt_settings prompt;
    command *command; /* NULL for the calculator */
    command_line line;
    uint32_t threads;
    bool shows_help, shows_version, is_quiet, interrupt_exits;
    program_source *sources; /* in the order in which they run */
    size_t source_count, source_room;
    const char **assignments; /* of -D */
    size_t assignment_count, assignment_room;

    /* Storage. */
    const char **plain_names;
    size_t plain_name_room;
    char **environment_words;
    char *operand_text; /* under -x, the operands as one program */
    size_t operand_length, operand_room;
} options;

/* False after a complaint. options_free is due either way. */
bool options_parse(options *o, int argc, char **argv);
void options_free(options *o);

/* For --help. */
extern const char usage[];

#endif
