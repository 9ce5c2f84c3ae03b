/* One run of the calculator: all its state, and the loop that parses, compiles and runs each unit.
 * A session points into itself, so it stays where it was opened. */
#ifndef SESSION_SESSION_H
#define SESSION_SESSION_H

#include "parser/parser.h"
#include "session/input.h"
#include "vm/vm.h"

typedef struct session_settings {
    bool has_mathlib, global_stacks;
    bool is_interactive; /* errors leave the status alone, and output is flushed at once */
    strictness strictness;
    digit_rule digits;
    uint32_t line_length, scale, ibase, obase;
    num_style style;
    const char *seed; /* a decimal literal, or NULL */
    const char *const *plain_names;
    size_t plain_name_count;
} session_settings;

/* Those of GNU bc with no options. */
#define SESSION_DEFAULTS ((session_settings){.line_length = 70, .ibase = 10, .obase = 10})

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
    bool is_interactive;
    bool is_over;   /* by quit, halt or a failure that nothing can follow */
    bool must_fail; /* even if interactive */
} session;

/* On failure the arith has the fault, and session_close is still due. */
bool session_open(session *s, arith *ar, const session_settings *settings, FILE *output);

/* Flushes the output, frees everything and returns the exit status. */
int session_close(session *s);

/* Each runs a source to its end. If `more_follows`, a statement may go on in the next. */
void session_run(session *s, input *in, bool more_follows);
void session_run_file(session *s, const char *path, bool more_follows);
void session_run_text(session *s, const char *name, text program_text, bool more_follows);

#endif
