#include "cli/prompt/commands.h"

#include "base/memory.h"
#include "base/platform.h"
#include "cli/prompt/help.h"
#include "cli/prompt/show.h"

#include <readline/tilde.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"
#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
#define INFIX_MARKS "+-*/%^@<>=!&|~"

static const char *const words[] = {[COMMAND_HELP] = "help",
                                    [COMMAND_SHOW] = "show",
                                    [COMMAND_LOAD] = "load",
                                    [COMMAND_TIME] = "time",
                                    [COMMAND_NONE] = NULL};

const char *commands_word(size_t index) {
    return words[index];
}

/* ---- Telling a command from a program ---- */

static bool starts_with_one_of(const char *rest, const char *marks) {
    return strspn(rest, marks) > 0;
}

static bool starts_with(const char *rest, const char *start) {
    return strncmp(rest, start, strlen(start)) == 0;
}

static bool is_variable(const program *names, const char *name) {
    const symbol *const s = symbols_find(&names->symbols, (text){name, strlen(name)});
    return s != NULL && s->is_assigned;
}

static bool is_function(const program *names, const char *name) {
    const symbol *const s = symbols_find(&names->symbols, (text){name, strlen(name)});
    return s != NULL && s->function != NULL;
}

static text trimmed(const char *start, size_t length) {
    while (length > 0 && strchr(BLANKS, start[length - 1]) != NULL)
        length--;
    return (text){start, length};
}

static text unwrapped(text t, char opening, char closing) {
    if (t.length < 2 || t.bytes[0] != opening || t.bytes[t.length - 1] != closing)
        return t;
    const size_t blanks = strspn(t.bytes + 1, BLANKS);
    return trimmed(t.bytes + 1 + blanks, t.length - 2 - blanks);
}

/* People also write load("a.bc"), help round(x) and show v[]. */
static text argument_for(command_kind kind, text typed) {
    if (kind == COMMAND_TIME)
        return typed;
    const text bare = unwrapped(unwrapped(unwrapped(typed, '(', ')'), '"', '"'), '\'', '\'');
    const size_t before_bracket = strcspn(bare.bytes, "([");
    return kind != COMMAND_LOAD && before_bracket < bare.length
               ? trimmed(bare.bytes, before_bracket)
               : bare;
}

/* Whether the text after the word makes the line an assignment or a step. */
static bool changes_word(const char *rest) {
    const size_t marks = strspn(rest, INFIX_MARKS);
    const bool is_step = starts_with(rest, "++") || starts_with(rest, "--");
    return memchr(rest, '=', marks) != NULL ||
           (is_step && !starts_with_one_of(rest + 2, NAME_LETTERS));
}

/* After `help`, only ++, -- and a factorial would make a whole statement. */
static bool is_lone_operator(const program *names, text rest) {
    const bool is_factorial = names->is_exact && rest.bytes[0] == '!' && is_variable(names, "help");
    return rest.length > 0 && strspn(rest.bytes, INFIX_MARKS) == rest.length && !is_factorial &&
           !starts_with(rest.bytes, "++") && !starts_with(rest.bytes, "--") &&
           !starts_with(rest.bytes, "/*");
}

/* `time 2` can be nothing else, but `time -2` and `time (2)` may use a name of the user's. */
static bool takes_rest(const program *names, command_kind kind, const char *rest) {
    static const char *const first_marks[] = {[COMMAND_HELP] = "-?:$'",
                                              [COMMAND_SHOW] = "'",
                                              [COMMAND_LOAD] = "/~'",
                                              [COMMAND_TIME] = "+-!~"};
    if (starts_with_one_of(rest, NAME_LETTERS "\"{."))
        return true;
    if (rest[0] == '(')
        return !is_function(names, words[kind]);
    const bool may_begin = rest[0] == '\0' || (uint8_t)rest[0] > INT8_MAX ||
                           starts_with_one_of(rest, first_marks[kind]);
    return may_begin && !is_variable(names, words[kind]) && !changes_word(rest) &&
           !starts_with(rest, "/*");
}

static command_kind kind_named(text word) {
    command_kind kind = 0;
    while (kind < COMMAND_NONE &&
           (strlen(words[kind]) != word.length || !starts_with(word.bytes, words[kind])))
        kind++;
    return kind;
}

request commands_recognise(const program *names, const char *line) {
    line += strspn(line, BLANKS);
    const bool is_question = line[0] == '?';
    const text word = {line, is_question ? 1 : strspn(line, NAME_LETTERS)};
    const char *const rest = line + word.length + strspn(line + word.length, BLANKS);
    const text typed = trimmed(rest, strlen(rest));
    const command_kind kind = is_question ? COMMAND_HELP : kind_named(word);
    const bool is_command = is_question ||
                            (kind != COMMAND_NONE && takes_rest(names, kind, rest)) ||
                            (kind == COMMAND_HELP && is_lone_operator(names, typed));
    return is_command ? (request){kind, argument_for(kind, typed)} : (request){COMMAND_NONE, typed};
}

/* ---- Hints about a whole line ---- */

/* As on a pocket calculator. `-5` is a number, and `++x`, `!x` and a comment begin rightly. */
static bool goes_on_from_last(const char *line) {
    if (line[0] == '-')
        return starts_with_one_of(line + 1, BLANKS);
    return starts_with_one_of(line, "+*/%^") && !starts_with(line, "++") &&
           !starts_with(line, "/*");
}

static void hint_at_line(commands *c, const char *line) {
    const session *const s = c->session;
    line += strspn(line, BLANKS);
    if (starts_with(line, "exit") && trimmed(line, strlen(line)).length == strlen("exit") &&
        !is_variable(&s->program, "exit")) {
        report_aside(&s->report, "hint:", "to leave, type quit or exit(0), or press Ctrl-D");
    } else if (!s->program.is_exact && !c->has_hinted_at_operator && goes_on_from_last(line)) {
        c->has_hinted_at_operator = true;
        report_aside(&s->report, "hint:",
                     "each line starts afresh; to go on from the result, put last before the %c",
                     line[0]);
    }
}

/* ---- Obeying ---- */

void commands_start_clock(commands *c) {
    if (c->clock == CLOCK_WANTED) {
        c->clock = CLOCK_RUNNING;
        c->started_at = platform_seconds();
    }
}

static bool end_open_line(session *s) {
    return s->vm.rt.out.column == 0 || printer_newline(s->ar, &s->vm.rt.out);
}

/* A statement that never ran gets no time. */
static bool stop_clock(commands *c) {
    const bool has_run = c->clock == CLOCK_RUNNING;
    c->clock = CLOCK_IDLE;
    if (!has_run)
        return true;
    const double seconds = platform_seconds() - c->started_at;
    if (!end_open_line(c->session))
        return false;
    report_aside(&c->session->report, "time:", "%.*f s", seconds < 0.01 ? 6 : 3, seconds);
    return true;
}

static bool load(commands *c, text typed) {
    char *const bare = strndup(typed.bytes, typed.length);
    char *const expanded = bare != NULL ? tilde_expand_word(bare) : NULL;
    char *const path = expanded != NULL ? arena_take(&c->paths, strlen(expanded) + 1) : NULL;
    if (path != NULL)
        memcpy(path, expanded, strlen(expanded) + 1);
    free(expanded);
    free(bare);
    if (path == NULL)
        return fault_no_memory(&c->session->ar->fault);
    session_load(c->session, path);
    return true;
}

static bool obey(commands *c, request command) {
    session *const s = c->session;
    s->standard_input.before_running(&s->standard_input);
    if (!end_open_line(s))
        return false;
    if (command.kind == COMMAND_SHOW)
        return show(s, command.argument);
    if (command.kind == COMMAND_LOAD && command.argument.length > 0)
        return load(c, command.argument);
    const char *const word = words[command.kind];
    help_show(s, command.kind == COMMAND_HELP ? command.argument : (text){word, strlen(word)});
    return true;
}

/* `copy` is the line without its newline. */
static bool answer(commands *c, text *line, const char *copy) {
    const program *const names = &c->session->program;
    const char *rest = copy;
    request command = commands_recognise(names, rest);
    if (command.kind == COMMAND_TIME && command.argument.length > 0) {
        c->clock = CLOCK_WANTED;
        rest = command.argument.bytes;
        command = commands_recognise(names, rest);
    }
    if (command.kind != COMMAND_NONE) {
        *line = (text){"\n", 1};
        return obey(c, command);
    }
    hint_at_line(c, rest);
    *line = (text){line->bytes + (rest - copy), line->length - (size_t)(rest - copy)};
    return true;
}

bool commands_take_line(commands *c, text *line) {
    if (!stop_clock(c) || !input_line(&c->session->standard_input, INPUT_STATEMENT, line))
        return false;
    if (line->length == 0 || memchr(line->bytes, '\0', line->length) != NULL)
        return true;
    const size_t length = line->length - (line->bytes[line->length - 1] == '\n');
    char *const copy = mem_alloc(length + 1);
    if (copy == NULL)
        return fault_no_memory(&c->session->ar->fault);
    memcpy(copy, line->bytes, length);
    copy[length] = '\0';
    const bool ok = answer(c, line, copy);
    mem_free(copy);
    return ok;
}

void commands_free(commands *c) {
    arena_free(&c->paths);
}
