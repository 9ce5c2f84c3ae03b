/* What the reading of the command line (arguments.c) and the meaning of each option (options.c)
 * share. A function that returns false has complained. */
#ifndef CLI_READING_H
#define CLI_READING_H

#include "base/complain.h"
#include "cli/options.h"

#include <getopt.h>

/* The places that --places adds to `scale`, so that what it rounds has seldom been cut. */
enum { GUARD_PLACES = 20 };

/* What getopt gives for an operand, and for the options that have no letter. */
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

enum { MOST_OPTION_LETTERS = 64 };
extern const char short_options[MOST_OPTION_LETTERS];
extern const struct option long_options[];

/* What only the parse needs to remember. */
typedef struct reading {
    options *o;
    bool is_in_environment; /* the words are those of BC_ENV_ARGS */
    bool has_seen_exact;    /* from there on, a word may be program text */
    bool shapes_table;      /* an option that only --each obeys */
    bool has_digits, has_scale, has_base, obase_set_notation;
    bool shapes_output; /* an option on the command line that only the calculator obeys */
} reading;

#define refuse(...) (complain(__VA_ARGS__), false)

/* Takes the option that getopt has just given, and its optarg. */
bool apply_option(reading *r, int option);

bool add_source(options *o, source_kind kind, const char *argument);

/* Adds a word to the program that the operands make under -x. */
bool add_text(options *o, const char *word);

#endif
