/* The options, and what each of them sets. */
#include "cli/reading.h"

#include "base/ascii.h"
#include "base/memory.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_THREADS = 1024 };

const char short_options[] = ":cCD:e:E:f:ghiI:lLo:O:Pqr:RsS:vVwxz";

const struct option long_options[] = {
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

bool add_source(options *o, source_kind kind, const char *argument) {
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

bool add_text(options *o, const char *word) {
    const char *const ending = strrchr(word, '.');
    if (ending != NULL && strcmp(ending, ".bc") == 0 && strchr(word, '#') == NULL)
        return refuse("under -x an operand is program text; run the file with -f %s", word);
    if (o->session.has_table && ending != NULL && ending > word && is_lower(ending[1]) &&
        access(word, F_OK) == 0)
        return refuse("--each reads standard input; write < %s", word);
    if (strncmp(word, "-D", 2) == 0 && is_lower(word[2]) && strchr(word, '=') != NULL)
        return refuse("after -x, '%s' would be program text; write -D %s", word, word + 2);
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

bool apply_option(reading *r, int option) {
    options *const o = r->o;
    session_settings *const s = &o->session;
    r->shapes_output |=
        option == 'I' || option == 'O' || option == PLACES || option == GROUP || option == NOTATION;
    r->shapes_table |= option == HEADER || option == SEPARATOR || option == DECIMAL_POINT ||
                       option == DECIMAL_COMMA;
    if (r->is_in_environment && (option == 'x' || option == TEST || option == EACH))
        return refuse("%s is refused in BC_ENV_ARGS, where it would change every script",
                      option == 'x'    ? "-x"
                      : option == TEST ? "--test"
                                       : "--each");
    switch (option) {
    case OPERAND:
        return add_text(o, optarg);
    case 'x':
        return set(&r->has_seen_exact, true);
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
        assert(option == VERIFY);
        return set(&o->line.verify, true);
    }
}
