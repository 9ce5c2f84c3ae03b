/* The table's examples are written for -l. To learn what one gives otherwise, it is run. */
#include "cli/prompt/example.h"

#include <stdlib.h>
#include <string.h>

enum { MATHLIB_SCALE = 20 };

/* What it prints in a new session of this mode, less the last newline, for free(); or NULL. */
static char *run_apart(const session *s, const char *example) {
    char *printed = NULL;
    size_t length = 0;
    FILE *const output = open_memstream(&printed, &length);
    if (output == NULL)
        return NULL;
    session_settings settings = SESSION_DEFAULTS;
    settings.has_mathlib = true;
    settings.is_exact = s->program.is_exact;
    if (settings.is_exact) {
        settings.line_length = 0;
        settings.style = s->vm.rt.style;
    }
    session apart;
    if (session_open(&apart, s->ar, &settings, output))
        session_run_text(&apart, "<example>", (text){example, strlen(example)}, false);
    session_close(&apart);
    fclose(output);
    if (printed != NULL && length > 0 && printed[length - 1] == '\n')
        printed[length - 1] = '\0';
    return printed;
}

static void put_answer(const char *answer) {
    for (const char *line = answer; line != NULL && answer[0] != '\0';) {
        const int length = (int)strcspn(line, "\n");
        printf("    %.*s\n", length, line);
        line = line[length] != '\0' ? line + length + 1 : NULL;
    }
}

static const char *without_scale(const char *example) {
    static const char start[] = "scale = ";
    const char *const rest = strstr(example, "; ");
    return rest != NULL && strncmp(example, start, strlen(start)) == 0 ? rest + 2 : example;
}

void example_show(const session *s, const builtin *b) {
    const bool is_exact = s->program.is_exact;
    const bool needs_mathlib = program_builtin(&s->program, b) == NULL;
    const char *const example = is_exact ? without_scale(b->example) : b->example;
    const bool may_differ = is_exact || (!needs_mathlib && s->vm.rt.scale != MATHLIB_SCALE);
    char *const printed = b->answer != NULL && may_differ ? run_apart(s, example) : NULL;
    const bool needs_scale = !is_exact && printed != NULL && strcmp(printed, b->answer) != 0;
    printf("  Example%s: %s%s\n", needs_mathlib ? ", with -l" : "",
           needs_scale ? "scale = 20; " : "", example);
    put_answer(is_exact ? printed : b->answer);
    free(printed);
}
