#include "cli/prompt/complete.h"

#include "cli/prompt/commands.h"
#include "cli/prompt/help.h"
#include "parser/parser.h"

#include <poll.h>
#include <readline/readline.h>
#include <stdlib.h>
#include <string.h>

/* No one types this quickly, and the pieces of a paste come more quickly still. */
enum { PASTE_MILLISECONDS = 5 };

/* Readline's callbacks take no context. */
static const program *known;
static command_kind purpose; /* of the line that is being completed */
static bool is_first_word;

typedef struct candidate {
    const char *name; /* NULL past the last; empty to be passed over */
    char follower;    /* what is typed next, if that is certain */
} candidate;

static candidate own_name(size_t index) {
    if (index >= known->symbols.room)
        return (candidate){NULL, 0};
    const symbol *const s = known->symbols.table[index];
    const bool exists =
        s != NULL &&
        (s->function != NULL || s->is_assigned || s->global_array.shelf_count > 0 ||
         (purpose != COMMAND_SHOW && (s->scalar_of != 0 || s->array_of != 0 || s == known->seed)));
    return (candidate){exists ? s->name : "", exists && s->function != NULL ? '(' : 0};
}

static candidate exact_name(size_t index) {
    static const char *const names[] = {"pi", "e", "ans", "digits", NULL};
    return (candidate){known->is_exact ? names[index] : NULL, 0};
}

static candidate command_name(size_t index) {
    return (candidate){is_first_word || purpose == COMMAND_HELP ? commands_word(index) : NULL, 0};
}

static candidate builtin_name(size_t index) {
    const builtin_topic *topic;
    for (size_t i = 0; (topic = builtin_topic_at(i)) != NULL; i++) {
        if (index < topic->count) {
            const builtin *const b = &topic->functions[index];
            return (candidate){
                purpose == COMMAND_HELP || program_builtin(known, b) != NULL ? b->name : "",
                strcmp(b->name, "scale") != 0 ? '(' : 0};
        }
        index -= topic->count;
    }
    return (candidate){NULL, 0};
}

static candidate keyword_name(size_t index) {
    static const char *const openers[] = {"auto", "define", "else", "print", "return", "void"};
    bool is_posix;
    const char *const name = parser_keyword(index, &is_posix);
    for (size_t i = 0; name != NULL && i < sizeof openers / sizeof *openers; i++)
        if (strcmp(name, openers[i]) == 0)
            return (candidate){name, ' '};
    return (candidate){name, 0};
}

static candidate topic_name(size_t index) {
    return (candidate){purpose == COMMAND_HELP ? help_topic_name(index) : NULL, 0};
}

/* Readline frees what this returns. */
static char *next_match(const char *prefix, int matches_so_far) {
    /* `show` takes only the last of these. */
    static candidate (*const families[])(size_t) = {keyword_name, builtin_name, command_name,
                                                    topic_name,   exact_name,   own_name};
    static const size_t family_count = sizeof families / sizeof *families;
    static size_t family, index;
    if (matches_so_far == 0) {
        family = purpose == COMMAND_SHOW ? family_count - 1 : 0;
        index = 0;
    }
    while (family < family_count) {
        const candidate c = families[family](index++);
        if (c.name == NULL) {
            family++;
            index = 0;
        } else if (c.name[0] != '\0' && strncmp(c.name, prefix, strlen(prefix)) == 0) {
            /* A name may be a function too, as pi is under -x. Then nothing is certain. */
            const bool takes_names = purpose == COMMAND_HELP || purpose == COMMAND_SHOW;
            const bool agrees = matches_so_far == 0 || rl_completion_append_character == c.follower;
            rl_completion_append_character = !takes_names && agrees ? c.follower : 0;
            return strdup(c.name);
        }
    }
    return NULL;
}

static bool is_in_string(int end) {
    bool is_open = false;
    for (int i = 0; i < end; i++)
        is_open ^= rl_line_buffer[i] == '"';
    return is_open;
}

/* Then the tab was pasted, in a terminal that does not mark its pastes. */
static bool more_input_waits(void) {
    struct pollfd keyboard = {fileno(rl_instream), POLLIN, 0};
    return poll(&keyboard, 1, PASTE_MILLISECONDS) > 0;
}

static const char *blanks_to_insert;

/* As a match, because readline rings the bell when there is none. */
static char *word_and_blanks(const char *word, int matches_so_far) {
    const size_t bytes = strlen(word) + strlen(blanks_to_insert) + 1;
    char *const match = matches_so_far == 0 ? malloc(bytes) : NULL;
    if (match != NULL)
        snprintf(match, bytes, "%s%s", word, blanks_to_insert);
    rl_completion_suppress_append = 1;
    return match;
}

static char **matches(const char *prefix, int start, int end) {
    rl_attempted_completion_over = 1;
    const bool indents = strspn(rl_line_buffer, " \t") >= (size_t)end;
    blanks_to_insert = is_in_string(end) || more_input_waits() ? "\t" : indents ? "    " : NULL;
    if (blanks_to_insert != NULL)
        return rl_completion_matches(prefix, word_and_blanks);
    is_first_word = strspn(rl_line_buffer, " \t") >= (size_t)start;
    purpose = !is_first_word ? commands_recognise(known, rl_line_buffer).kind : COMMAND_NONE;
    if (purpose != COMMAND_LOAD)
        return rl_completion_matches(prefix, next_match);
    rl_attempted_completion_over = 0; /* so readline offers files */
    return NULL;
}

static char *word_breaks(void) {
    static char in_paths[] = " \t\n", in_programs[] = " \t\n\"\\+-*/%^=<>!&|(){}[],;@$?#.:~";
    return commands_recognise(known, rl_line_buffer).kind == COMMAND_LOAD ? in_paths : in_programs;
}

void complete_from(const program *names) {
    known = names;
    rl_basic_quote_characters = ""; /* or a match inside a string would close it */
    rl_completion_word_break_hook = word_breaks;
    rl_attempted_completion_function = matches;
}
