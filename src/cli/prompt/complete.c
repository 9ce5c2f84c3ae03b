#include "cli/prompt/complete.h"

#include "cli/prompt/help.h"
#include "parser/parser.h"

#include <readline/readline.h>
#include <string.h>

/* Readline's callbacks take no context. */
static const program *known;
static bool is_for_help;

typedef struct candidate {
    const char *name; /* NULL past the last; empty to be passed over */
    char follower;    /* what is typed next, if that is certain */
} candidate;

static candidate own_name(size_t index) {
    if (index >= known->symbols.room)
        return (candidate){is_for_help || index > known->symbols.room ? NULL : "help", 0};
    const symbol *const s = known->symbols.table[index];
    const bool exists = s != NULL && (s->function != NULL || s->is_assigned || s == known->seed);
    return (candidate){exists ? s->name : "", exists && s->function != NULL ? '(' : 0};
}

static candidate builtin_name(size_t index) {
    const builtin_topic *topic;
    for (size_t i = 0; (topic = builtin_topic_at(i)) != NULL; i++) {
        if (index < topic->count) {
            const builtin *const b = &topic->functions[index];
            return (candidate){is_for_help || program_builtin(known, b) != NULL ? b->name : "",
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
    return (candidate){is_for_help ? help_topic_name(index) : NULL, 0};
}

/* Readline frees what this returns. */
static char *next_match(const char *prefix, int matches_so_far) {
    static candidate (*const families[])(size_t) = {keyword_name, builtin_name, own_name,
                                                    topic_name};
    static size_t family, index;
    if (matches_so_far == 0)
        family = index = 0;
    while (family < sizeof families / sizeof *families) {
        const candidate c = families[family](index++);
        if (c.name == NULL) {
            family++;
            index = 0;
        } else if (c.name[0] != '\0' && strncmp(c.name, prefix, strlen(prefix)) == 0) {
            rl_completion_append_character = is_for_help ? 0 : c.follower;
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

static char **matches(const char *prefix, int start, int end) {
    rl_attempted_completion_over = 1;
    if (is_in_string(end)) {
        rl_insert_text("\t");
        return NULL;
    }
    if (strspn(rl_line_buffer, " \t") >= (size_t)end) {
        rl_insert_text("    "); /* a tab that indents asks for no list of every name */
        return NULL;
    }
    is_for_help = start > 0 && help_request(rl_line_buffer).bytes != NULL;
    return rl_completion_matches(prefix, next_match);
}

void complete_from(const program *names) {
    static char word_breaks[] = " \t\n\"\\+-*/%^=<>!&|(){}[],;@$?#.";
    known = names;
    rl_completer_word_break_characters = word_breaks;
    rl_attempted_completion_function = matches;
}
