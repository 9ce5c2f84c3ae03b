/* Reads the environment and the command line word by word, and checks the options together. */
#include "cli/reading.h"

#include "base/memory.h"
#include "cli/environment.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MATHLIB_SCALE = 20 };

static bool refuse_option(int problem, const char *word) {
    const char letter[] = {'-', (char)optopt, '\0'};
    const bool is_long = optopt == 0 || optopt > UINT8_MAX || strncmp(word, "--", 2) == 0;
    if (problem == ':')
        return refuse("%s needs a value", is_long ? word : letter);
    if (!is_long && isdigit(optopt))
        return refuse("'%s' is no option, and no command takes a negative number", letter);
    if (is_long && optopt != 0)
        return refuse("'%s': that option takes no value", word);
    return refuse("unknown %soption '%s'; see dotbc --help", is_long ? "or ambiguous " : "",
                  is_long ? word : letter);
}

/* With a '-' before its letters, getopt gives each operand in its place and moves nothing. */
static int next_in_order(int argc, char **argv) {
    char letters[1 + sizeof short_options] = "-";
    memcpy(letters + 1, short_options, sizeof short_options);
    return getopt_long(argc, argv, letters, long_options, NULL);
}

/* -x changes how the environment and the other words are read, and --test what a mistake in them
 * gives. So both are sought first. */
static void find_modes(session_settings *s, int argc, char **argv) {
    optind = 0;
    bool is_sound = true; /* after a mistake, an x in a word such as -box is no option */
    for (int option; (option = next_in_order(argc, argv)) != -1;) {
        is_sound &= option != '?';
        s->is_exact |= option == 'x' && is_sound;
        s->is_test |= option == TEST;
    }
}

/* For a word after -x, such as -3+4 or -sqrt(2). */
static bool is_program_text(const char *word) {
    if (word[0] != '-' || word[1] == '-')
        return word[0] != '-' || (word[2] != '\0' && !isalpha((uint8_t)word[2]));
    return word[1 + strspn(word + 1, short_options)] != '\0' || strchr(word, ':') != NULL;
}

/* Leaves the operands from argv[optind] on. */
static bool read_options(reading *r, int argc, char **argv) {
    /* Only this word can lack a value. musl's getopt then leaves optind past the end. */
    const char *const last = argv[argc - 1];
    optind = 0;
    /* Within a cluster of letters, optind has not yet passed the word. */
    for (bool is_past_word = false;;) {
        while (r->has_seen_exact && is_past_word && optind < argc && is_program_text(argv[optind]))
            if (!add_text(r->o, argv[optind++]))
                return false;
        const int before = optind > 0 ? optind : 1;
        const int option = r->o->session.is_exact
                               ? next_in_order(argc, argv)
                               : getopt_long(argc, argv, short_options, long_options, NULL);
        is_past_word = optind > before;
        if (option == -1)
            return true;
        if (option == ':')
            return refuse_option(option, last);
        if (option == '?')
            return refuse_option(option, is_past_word ? argv[optind - 1] : "");
        if (!apply_option(r, option))
            return false;
    }
}

static bool add_files(options *o, int argc, char *const *argv) {
    for (int i = optind; i < argc; i++)
        if (!add_source(o, SOURCE_FILE, argv[i]))
            return false;
    return true;
}

static bool read_environment(reading *r) {
    options *const o = r->o;
    o->session.line_length = environment_line_length(o->session.line_length);
    o->session.strictness = getenv("POSIXLY_CORRECT") != NULL && !o->session.is_exact
                                ? REFUSE_EXTENSIONS
                                : ALLOW_EXTENSIONS;
    o->session.digits =
        environment_flag("BC_DIGIT_CLAMP", true) ? DIGITS_AS_PROGRAM : DIGITS_UNCLAMPED;
    o->is_quiet = !environment_flag("BC_BANNER", true);
    o->interrupt_exits = !environment_flag("BC_SIGINT_RESET", true);
    const bool prompts = environment_flag("BC_PROMPT", true);
    o->prompt = (prompt_settings){prompts, prompts, environment_flag("BC_TTY_MODE", true)};

    const char *const words = getenv("BC_ENV_ARGS");
    if (words == NULL || o->session.is_exact)
        return true;
    int count = 0;
    o->environment_words = split_arguments(words, &count);
    if (o->environment_words == NULL)
        return refuse("out of memory");
    r->is_in_environment = true;
    const bool ok = read_options(r, count, o->environment_words);
    r->is_in_environment = false;
    return ok && add_files(o, count, o->environment_words);
}

/* Under the name bc there are no command words. */
static command *find_command(const char *program_path, const char *word) {
    const char *const slash = strrchr(program_path, '/');
    if (strcmp(slash != NULL ? slash + 1 : program_path, "bc") == 0)
        return NULL;
    return strcmp(word, "pi") == 0       ? command_pi
           : strcmp(word, "powmod") == 0 ? command_powmod
           : strcmp(word, "bench") == 0  ? command_bench
                                         : NULL;
}

static bool check_command_options(const reading *r) {
    const options *const o = r->o;
    if (o->command != command_pi && (o->line.output_path != NULL || o->line.verify))
        return refuse("%s goes only with 'dotbc pi'", o->line.verify ? "--verify" : "-o");
    if (o->command != NULL && (o->session.is_test || o->assignment_count > 0))
        return refuse("--test and -D do not go with a command");
    if (r->shapes_table && !o->session.has_table)
        return refuse(
            "--header, --separator, --decimal-point and --decimal-comma go only with --each");
    if (r->has_digits && !o->session.is_exact)
        return refuse("--digits goes only with -x; in bc mode use --scale or --places");
    if (o->command != NULL && r->shapes_output)
        return refuse("--ibase, --obase, --places, --group and --notation do not go with a "
                      "command; for hexadecimal output use --base=16");
    return !r->has_base || o->command == command_pi || o->command == command_powmod ||
           refuse("--base goes only with 'dotbc pi' and 'dotbc powmod'; use --obase here");
}

/* After -e or -f on the command line, files and standard input run only if asked for. */
static bool add_last_sources(options *o, size_t first_given, int argc, char *const *argv) {
    const bool asks_for_input = o->source_count > first_given &&
                                o->sources[o->source_count - 1].kind == SOURCE_STANDARD_INPUT;
    o->source_count -= asks_for_input;
    if (o->source_count == first_given || asks_for_input || !environment_flag("BC_EXPR_EXIT", true))
        return add_files(o, argc, argv) && add_source(o, SOURCE_STANDARD_INPUT, NULL);
    if (optind < argc)
        complain_mildly("%s is not read after -e or -f; put -f before it", argv[optind]);
    return true;
}

/* The operands are the last program to run. */
static bool add_exact_sources(options *o, int argc, char *const *argv) {
    if (o->session.strictness != ALLOW_EXTENSIONS)
        return refuse("-x is not POSIX bc, so it does not go with -s or -w");
    for (int i = optind; i < argc; i++)
        if (!add_text(o, argv[i]))
            return false;
    if (o->operand_text != NULL)
        return add_source(o, SOURCE_EXPRESSION, o->operand_text);
    return o->source_count > 0 || add_source(o, SOURCE_STANDARD_INPUT, NULL);
}

static bool check_table_input(const options *o, const char *operand) {
    if (operand != NULL)
        return refuse("--each reads standard input; write < %s", operand);
    for (size_t i = 0; i < o->source_count; i++)
        if (o->sources[i].kind == SOURCE_STANDARD_INPUT)
            return refuse("--each reads standard input, so -f - cannot");
    return true;
}

static void apply_defaults(const reading *r) {
    session_settings *const s = &r->o->session;
    if (s->style.fixed || s->is_exact)
        s->line_length = 0;
    s->style.leading_zero |= s->is_exact;
    if (s->is_exact && r->has_scale)
        complain_mildly(SCALE_IS_IDLE);
    if (s->is_exact)
        s->scale = 0;
    else if (!r->has_scale)
        s->scale = s->style.fixed   ? s->style.places + GUARD_PLACES
                   : s->has_mathlib ? MATHLIB_SCALE
                                    : 0;
    s->global_stacks &= s->strictness == ALLOW_EXTENSIONS;
}

bool options_parse(options *o, int argc, char **argv) {
    *o = (options){.session = SESSION_DEFAULTS, .line = {.base = 10}};
    reading r = {.o = o};
    find_modes(&o->session, argc, argv);
    if (!read_environment(&r))
        return false;
    const size_t first_given = o->source_count;
    r.shapes_output = false;
    if (!read_options(&r, argc, argv))
        return false;
    apply_defaults(&r);
    const bool is_exact = o->session.is_exact;
    if (o->session.has_table &&
        !check_table_input(o, optind < argc && !is_exact ? argv[optind] : NULL))
        return false;
    if (is_exact)
        return check_command_options(&r) && add_exact_sources(o, argc, argv);
    o->command = optind < argc ? find_command(argv[0], argv[optind]) : NULL;
    if (o->command == NULL)
        return check_command_options(&r) && add_last_sources(o, first_given, argc, argv);
    if (o->line.output_path != NULL && strcmp(o->line.output_path, "-") == 0)
        o->line.output_path = NULL;
    o->line.operands = argv + optind + 1;
    o->line.operand_count = (size_t)(argc - optind - 1);
    return check_command_options(&r) && (o->source_count == first_given ||
                                         refuse("-e and -f do not go with '%s'", argv[optind]));
}

void options_free(options *o) {
    mem_free(o->sources);
    mem_free(o->assignments);
    mem_free(o->operand_text);
    mem_free(o->plain_names);
    mem_free(o->environment_words);
}
