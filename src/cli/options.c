#include "cli/options.h"

#include "base/complain.h"
#include "base/memory.h"
#include "cli/environment.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MATHLIB_SCALE = 20, GUARD_PLACES = 20, MOST_THREADS = 1024 };

const char usage[] =
    "usage: dotbc [OPTIONS] [FILE...]           run bc programs, then standard input\n"
    "       dotbc -x [OPTIONS] [PROGRAM...]     exact mode (--exact): dotbc -x 2^0.5\n"
    "       dotbc pi N | powmod [FILE...] | bench [SUITE...]\n"
    "                    N digits of pi | b^e mod m for each line 'b e m' | speed\n"
    "  -l, --mathlib         math library, scale 20  -q, --quiet         no banner\n"
    "  -e, --expression=X    run X, then exit        -i, --interactive   as if typed\n"
    "  -f, --file=F          run F, then exit        -s, --standard      POSIX only\n"
    "  -D, --set=NAME=N      a number from the shell -w, --warn          warn if not\n"
    "      --test            true if the last value is not 0; print nothing\n"
    "      --each=X          run X on each row of input, with $1 or $name; also\n"
    "                        --header --separator=C --decimal-point --decimal-comma\n"
    "  -S, --scale=N         -I, --ibase=N    -O, --obase=N    -E, --seed=N\n"
    "  -z, --leading-zeroes  print 0.5, not .5       -P, --no-prompt\n"
    "  -L, --no-line-length  never wrap lines        -R, --no-read-prompt\n"
    "  -g, --global-stacks   calls restore scale     -c, --digit-clamp   (-C: do not)\n"
    "      --places=N        round and pad output    -r, --redefine=W    unreserve W\n"
    "      --digits=N        -x: significant digits      --group         1,234,567.5\n"
    "      --notation=sci    or eng: 1.5e3               --threads=N\n"
    "      --engine=NAME     dot, scalar, avx2, avx512, ifma, ifma256 or neon\n"
    "  -o, --output=FILE     pi: write to FILE           --verify        pi: check it\n"
    "      --base=16         pi and powmod: in hex   -h, --help      -v, --version\n"
    "At the prompt, type help. The manual is 'man dotbc'.\n"
    "Under the name bc there are no commands: pi, powmod and bench are files.\n";

enum { OPERAND = 1 };
enum {
    ENGINE = 256,
    THREADS,
    BASE,
    VERIFY,
    PLACES,
    GROUP,
    NOTATION,
    DIGITS,
    TEST,
    EACH,
    HEADER,
    SEPARATOR,
    DECIMAL_POINT,
    DECIMAL_COMMA
};

static const char short_options[] = ":cCD:e:E:f:ghiI:lLo:O:Pqr:RsS:vVwxz";

static const struct option long_options[] = {
    {"help", no_argument, NULL, 'h'},
    {"interactive", no_argument, NULL, 'i'},
    {"mathlib", no_argument, NULL, 'l'},
    {"quiet", no_argument, NULL, 'q'},
    {"standard", no_argument, NULL, 's'},
    {"version", no_argument, NULL, 'v'},
    {"warn", no_argument, NULL, 'w'},
    /* GNU's abbreviations that the options below would make ambiguous. */
    {"i", no_argument, NULL, 'i'},
    {"s", no_argument, NULL, 's'},
    {"v", no_argument, NULL, 'v'},
    {"ve", no_argument, NULL, 'v'},
    {"ver", no_argument, NULL, 'v'},
    /* Those of our own earlier releases. */
    {"d", no_argument, NULL, 'c'},
    {"di", no_argument, NULL, 'c'},
    {"dig", no_argument, NULL, 'c'},
    {"digi", no_argument, NULL, 'c'},
    {"digit", no_argument, NULL, 'c'},
    {"ex", required_argument, NULL, 'e'},
    {"h", no_argument, NULL, 'h'},
    {"he", no_argument, NULL, 'h'},
    {"se", required_argument, NULL, 'E'},
    {"t", required_argument, NULL, THREADS},

    {"digit-clamp", no_argument, NULL, 'c'},
    {"expression", required_argument, NULL, 'e'},
    {"file", required_argument, NULL, 'f'},
    {"global-stacks", no_argument, NULL, 'g'},
    {"ibase", required_argument, NULL, 'I'},
    {"leading-zeroes", no_argument, NULL, 'z'},
    {"no-digit-clamp", no_argument, NULL, 'C'},
    {"no-line-length", no_argument, NULL, 'L'},
    {"no-prompt", no_argument, NULL, 'P'},
    {"no-read-prompt", no_argument, NULL, 'R'},
    {"obase", required_argument, NULL, 'O'},
    {"redefine", required_argument, NULL, 'r'},
    {"scale", required_argument, NULL, 'S'},
    {"seed", required_argument, NULL, 'E'},

    {"base", required_argument, NULL, BASE},
    {"decimal-comma", no_argument, NULL, DECIMAL_COMMA},
    {"decimal-point", no_argument, NULL, DECIMAL_POINT},
    {"digits", required_argument, NULL, DIGITS},
    {"each", required_argument, NULL, EACH},
    {"engine", required_argument, NULL, ENGINE},
    {"exact", no_argument, NULL, 'x'},
    {"group", no_argument, NULL, GROUP},
    {"header", no_argument, NULL, HEADER},
    {"notation", required_argument, NULL, NOTATION},
    {"output", required_argument, NULL, 'o'},
    {"places", required_argument, NULL, PLACES},
    {"separator", required_argument, NULL, SEPARATOR},
    {"set", required_argument, NULL, 'D'},
    {"test", no_argument, NULL, TEST},
    {"threads", required_argument, NULL, THREADS},
    {"verify", no_argument, NULL, VERIFY},
    {NULL, 0, NULL, 0}};

/* What only the parse needs to remember. */
typedef struct reading {
    options *o;
    bool has_seen_exact; /* from there on, a word may be program text */
    bool shapes_table;   /* an option that only --each obeys */
    bool has_digits, has_scale, has_base, obase_set_notation;
    bool shapes_output; /* an option on the command line that only the calculator obeys */
} reading;

#define refuse(...) (complain(__VA_ARGS__), false)

static bool read_number(uint32_t *r, const char *name, uint32_t least, uint32_t most) {
    char *end;
    const uint64_t number = strtoull(optarg, &end, 10);
    if (!isdigit((uint8_t)optarg[0]) || *end != '\0' || number < least || number > most)
        return refuse("--%s takes a whole number from %" PRIu32 " to %" PRIu32 ", not '%s'", name,
                      least, most, optarg);
    *r = (uint32_t)number;
    return true;
}

/* Howard's bc takes 0 for scientific notation and 1 for engineering. */
static bool read_obase(reading *r, session_settings *s) {
    if (!read_number(&s->obase, "obase", 0, MAX_OBASE))
        return false;
    if (r->obase_set_notation)
        s->style.notation = NOTATION_PLAIN;
    r->obase_set_notation = s->obase < MIN_BASE;
    if (s->obase < MIN_BASE) {
        s->style.notation = s->obase == 0 ? NOTATION_SCIENTIFIC : NOTATION_ENGINEERING;
        s->obase = 10;
    }
    return true;
}

static bool read_notation(num_style *style) {
    if (strcmp(optarg, "sci") != 0 && strcmp(optarg, "eng") != 0)
        return refuse("--notation takes sci or eng, not '%s'", optarg);
    style->notation = optarg[0] == 's' ? NOTATION_SCIENTIFIC : NOTATION_ENGINEERING;
    return true;
}

static bool read_seed(session_settings *s) {
    const char *const digits = optarg + (optarg[0] == '-');
    const bool is_decimal = digits[strspn(digits, "0123456789.")] == '\0' &&
                            strchr(digits, '.') == strrchr(digits, '.') &&
                            strpbrk(digits, "0123456789") != NULL;
    s->seed = optarg;
    return is_decimal || refuse("--seed takes a decimal number, not '%s'", optarg);
}

static bool read_base(command_line *line) {
    line->base = strcmp(optarg, "16") == 0 ? 16 : 10;
    return line->base == 16 || strcmp(optarg, "10") == 0 ||
           refuse("--base takes 10 or 16, not '%s'", optarg);
}

/* Howard's bc reserves its built-ins, so scripts name them here too. For us they are free already.
 */
static bool may_be_redefined(const char *name) {
    const char *word;
    bool is_posix;
    for (size_t i = 0; (word = parser_keyword(i, &is_posix)) != NULL; i++)
        if (strcmp(word, name) == 0)
            return !is_posix;
    return strcmp(name, "stream") == 0 || strcmp(name, "seed") == 0 || builtin_find(name) != NULL;
}

static bool read_plain_name(options *o) {
    if (!may_be_redefined(optarg))
        return refuse("--redefine takes a keyword that POSIX bc lacks, not '%s'", optarg);
    if (!MEM_GROW(o->plain_names, o->plain_name_room, o->session.plain_name_count + 1))
        return refuse("out of memory");
    o->plain_names[o->session.plain_name_count++] = optarg;
    o->session.plain_names = o->plain_names;
    return true;
}

static bool add_source(options *o, source_kind kind, const char *argument) {
    if (!MEM_GROW(o->sources, o->source_room, o->source_count + 1))
        return refuse("out of memory");
    o->sources[o->source_count++] = (program_source){kind, argument};
    return true;
}

static bool add_each(options *o) {
    if (o->session.has_table)
        return refuse("--each reads the whole input, so it can be given only once");
    o->session.has_table = true;
    return add_source(o, SOURCE_EACH, optarg);
}

static bool add_assignment(options *o) {
    if (!MEM_GROW(o->assignments, o->assignment_room, o->assignment_count + 1))
        return refuse("out of memory");
    o->assignments[o->assignment_count++] = optarg;
    return true;
}

static bool add_text(options *o, const char *word) {
    const size_t length = strlen(word);
    if (!MEM_GROW(o->operand_text, o->operand_room, o->operand_length + length + 2))
        return refuse("out of memory");
    if (o->operand_length > 0)
        o->operand_text[o->operand_length++] = ' ';
    memcpy(o->operand_text + o->operand_length, word, length + 1);
    o->operand_length += length;
    return true;
}

static bool read_marks(table_options *t, datum_marks marks) {
    const bool agrees = t->marks == MARKS_UNSETTLED || t->marks == marks;
    t->marks = marks;
    return agrees || refuse("--decimal-point and --decimal-comma do not go together");
}

static bool set(bool *flag, bool to) {
    *flag = to;
    return true;
}

static bool apply(reading *r, int option) {
    options *const o = r->o;
    session_settings *const s = &o->session;
    r->shapes_output |=
        option == 'I' || option == 'O' || option == PLACES || option == GROUP || option == NOTATION;
    r->shapes_table |= option >= HEADER && option <= DECIMAL_COMMA;
    switch (option) {
    case OPERAND:
        return add_text(o, optarg);
    case 'x':
        return s->is_exact
                   ? set(&r->has_seen_exact, true)
                   : refuse("-x is refused in BC_ENV_ARGS, where it would change every script");
    case DIGITS:
        r->has_digits = true;
        return read_number(&s->significant_digits, "digits", 1, MAX_DIGITS);
    case 'D':
        return add_assignment(o);
    case TEST:
        return set(&s->is_test, true);
    case EACH:
        return add_each(o);
    case HEADER:
        return set(&s->table.has_header, true);
    case SEPARATOR:
        return separator_named(&s->table.separator, optarg) ||
               refuse("--separator takes one character, tab or space, not '%s'", optarg);
    case DECIMAL_POINT:
    case DECIMAL_COMMA:
        return read_marks(&s->table,
                          option == DECIMAL_POINT ? MARKS_DECIMAL_POINT : MARKS_DECIMAL_COMMA);
    case 'h':
        return set(&o->shows_help, true);
    case 'v':
    case 'V':
        return set(&o->shows_version, true);
    case 'i':
        return set(&s->is_interactive, true);
    case 'l':
        return set(&s->has_mathlib, true);
    case 'q':
        return set(&o->is_quiet, true);
    case 's':
    case 'w':
        s->strictness = option == 's' || s->strictness == REFUSE_EXTENSIONS ? REFUSE_EXTENSIONS
                                                                            : WARN_OF_EXTENSIONS;
        return true;
    case 'c':
    case 'C':
        s->digits = option == 'c' ? DIGITS_AS_PROGRAM : DIGITS_UNCLAMPED;
        return true;
    case 'e':
        return add_source(o, SOURCE_EXPRESSION, optarg);
    case 'f':
        return add_source(o, strcmp(optarg, "-") == 0 ? SOURCE_STANDARD_INPUT : SOURCE_FILE,
                          optarg);
    case 'g':
        return set(&s->global_stacks, true);
    case 'L':
        s->line_length = 0;
        return true;
    case 'z':
        return set(&s->style.leading_zero, true);
    case 'P':
        return set(&o->prompt.shows_prompt, false);
    case 'R':
        return set(&o->prompt.shows_read_prompt, false);
    case 'r':
        return read_plain_name(o);
    case 'E':
        return read_seed(s);
    case 'I':
        return read_number(&s->ibase, "ibase", MIN_BASE, MAX_IBASE);
    case 'O':
        return read_obase(r, s);
    case 'S':
        r->has_scale = true;
        return read_number(&s->scale, "scale", 0, NUM_MAX_SCALE);
    case PLACES:
        s->style.fixed = true;
        return read_number(&s->style.places, "places", 0, NUM_MAX_SCALE - GUARD_PLACES);
    case GROUP:
        return set(&s->style.grouped, true);
    case NOTATION:
        r->obase_set_notation = false;
        return read_notation(&s->style);
    case ENGINE:
        o->line.engine = optarg;
        return true;
    case THREADS:
        return read_number(&o->threads, "threads", 1, MOST_THREADS);
    case 'o':
        o->line.output_path = optarg;
        return true;
    case BASE:
        r->has_base = true;
        return read_base(&o->line);
    default:
        return set(&o->line.verify, true);
    }
}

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
        if (!apply(r, option))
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
    return read_options(r, count, o->environment_words) &&
           add_files(o, count, o->environment_words);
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

static void settle(const reading *r) {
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
    settle(&r);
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
