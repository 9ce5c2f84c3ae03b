/* One run of the calculator: all its state, and the loop that parses, compiles and runs each unit.
 * A session points into itself, so it stays where it was opened. */
#ifndef SESSION_SESSION_H
#define SESSION_SESSION_H

#include "parser/parser.h"
#include "session/input.h"
#include "vm/vm.h"

enum { EXIT_TEST_ERROR = 2 };

typedef struct session_settings {
    bool has_mathlib, global_stacks;
    bool is_exact;
    bool is_test;   /* nothing is printed, and the last value decides the status */
    bool has_table; /* then the first error ends the run */
    table_options table;
    uint32_t significant_digits; /* under -x */
    bool is_interactive;         /* errors leave the status alone, and output is flushed at once */
    strictness strictness;
    digit_rule digits;
    uint32_t line_length, scale, ibase, obase;
    num_style style;
    const char *seed; /* a decimal literal, or NULL */
    const char *const *plain_names;
    size_t plain_name_count;
} session_settings;

/* Those of GNU bc with no options. */
#define SESSION_DEFAULTS \
    ((session_settings){ \
        .line_length = 70, .ibase = 10, .obase = 10, .significant_digits = EXACT_DEFAULT_DIGITS})

typedef struct session {
    arith *ar;
    volatile sig_atomic_t *cancel; /* the arith's flag, lowered here once obeyed; or NULL */
    source text;
    reporter report;
    parser_options syntax;
    parser *parser;
    program program;
    code unit;
    vm vm;
    input standard_input;
    table_options table;
    bool is_interactive, is_test, has_table;
    bool is_reading_each; /* the unit in hand is the program of --each */
    bool is_loading;      /* a file, from the prompt: `is_over` then ends only that file */
    bool is_over;         /* by quit, halt or a failure that nothing can follow */
    bool must_fail;       /* even if interactive */
} session;

/* On failure the arith has the fault, and session_close is still due. */
bool session_open(session *s, arith *ar, const session_settings *settings, FILE *output);

/* For -D: sets a variable from NAME=VALUE. A failure is reported, and then nothing runs. */
void session_set(session *s, const char *assignment);

/* Flushes the output, frees everything and returns the exit status. */
int session_close(session *s);

/* Each runs a source to its end. If `more_follows`, a statement may go on in the next. */
void session_run(session *s, input *in, bool more_follows);
void session_run_file(session *s, const char *path, bool more_follows);
void session_run_text(session *s, const char *name, text program_text, bool more_follows);

/* Runs a file between two statements at the prompt. The path must outlast the session's runs.
 * Ctrl-C, quit, halt or a failure to read ends the file, and the session goes on. */
void session_load(session *s, const char *path);

/* Runs the text once for each row of the table on standard input. */
void session_run_each(session *s, const char *program_text);

/* Tells someone at a terminal if reals have been counted as equal since the last call. */
void session_note_assumption(session *s);

/* Ends the run for a fault that has no place in the program. */
void session_give_up(session *s);

#endif
