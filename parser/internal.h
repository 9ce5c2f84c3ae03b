/* What the scanner, the grammar and their driver share. */
#ifndef PARSER_INTERNAL_H
#define PARSER_INTERNAL_H

#include "base/arena.h"
#include "parser/parser.h"

typedef struct node_list {
    node *first, *last;
} node_list;

typedef struct token {
    int32_t kind;
    uint8_t detail; /* as in a node */
    span at;
} token;

typedef enum scan_state { SCAN_CODE, SCAN_STRING, SCAN_COMMENT } scan_state;

/* Flex's own state, which never grows. */
enum { SCANNER_WORDS = 64 };

typedef struct scanner {
    void *flex;
    char *copy; /* the stretch, since Flex writes in what it scans */
    size_t copy_room;
    size_t copy_start; /* where the stretch begins in the source */
    size_t position;   /* where the next token is sought */
    size_t end;
    scan_state state;
    const parser_options *options;
    bool has_seen_ibase; /* in this unit, which may therefore change it */
    size_t opened_at;    /* of the open string or comment */
    size_t words_used;
    uint64_t words[SCANNER_WORDS];
} scanner;

typedef enum file_ending { FILE_GOES_ON, FILE_ENDED, INPUT_ENDED } file_ending;

struct parser {
    source *text;
    parser_options options;
    scanner scanner;
    struct yypstate *grammar;
    arena nodes;
    node spare_node; /* handed out once memory has run out, so that actions need no checks */
    node *unit;
    node *part; /* of a long expression, once it is long enough to be run */
    token current, previous;
    size_t brace_count, bracket_depth;
    bool is_in_each;
    bool is_in_plain_line; /* so the end of the line may follow a plain term */
    span unit_start, outer_brace;
    file_ending ending;
    bool mid_unit;
    bool spoiled;        /* the unit has an error, and will be dropped when it ends */
    bool skipping;       /* the grammar has given the unit up, and its end is being sought */
    bool follows_stream; /* the previous token was a leading `stream` */
    bool is_in_long;     /* the last action took a term into a NODE_LONG */
    bool may_repeat;     /* the unit has begun a loop or a definition */
    bool out_of_memory;
};

/* ---- scanner.l ---- */

/* Starts on the source from the scanner's position to `end`, where it finds a newline. False if
 * memory ran out. */
bool scanner_start(scanner *s, const source *text, size_t end);

/* Goes on from a later token boundary in the stretch. */
void scanner_seek(scanner *s, size_t position);

/* False at the end of the stretch. */
bool scanner_next(scanner *s, token *t);

/* ---- words.c ---- */

/* Turns a name that is reserved into its keyword. */
void classify_name(const parser *p, token *t);

/* What POSIX lacks in this token, or NULL. */
const char *extension_in(const parser *p, const token *t);

/* Whether the current token is the name `stream`, at the start of a statement. */
bool is_leading_stream(const parser *p);

/* For the token after that: whether no variable or function named `stream` can be meant. */
bool starts_stream_list(const parser *p);

/* ---- plain_terms.c: for a current token that is an operator in a long expression ---- */

/* Passes over the plain terms that follow it, up to another operator of its rank. */
void skip_plain_terms(parser *p);

/* A part that is made of those terms; NULL if there are none. */
node *read_plain_terms(parser *p);

/* Between units: makes one of a new line such as `12+3*4`, or else is false and leaves the line. */
bool read_plain_line(parser *p);

/* ---- near_miss.c ---- */

/* Reports that the current token cannot stand where it does, with the likely cause and its cure. */
void parser_unexpected(parser *p, const char *expected);

/* For a '+': warns if it stands where an operand seems to have gone missing. */
void check_unary_plus(parser *p);

/* Warns of `25% - 5`. */
void check_unary_minus(parser *p);

/* Whether the current token is the byte-order mark of UTF-16 or UTF-32. */
bool is_wide_text(const parser *p);

/* ---- parser.c ---- */

/* Only a unit's first error is reported. */
void parser_error(parser *p, span at, const char *cause);
void parser_extension(parser *p, span at, const char *feature);

/* ---- tree.c: the grammar's actions ---- */

/* An expression that grows to the right beyond so many nodes goes on as text, in parts. */
enum { MOST_NODES = 2000, MOST_NODES_IN_A_PART = 200 };

node *make_leaf(parser *p, node_kind kind, span at, uint8_t detail);
node *make_node(parser *p, node_kind kind, span at, uint8_t detail, node *first, node *second);
node *make_binary(parser *p, node_kind kind, span at, uint8_t detail, node *left, node *right);
node *make_choice(parser *p, span at, node *condition, node *if_true, node *if_false);
node *make_factorial(parser *p, span at, node *operand);
node *make_so_far(parser *p, span at);
node *make_bracketed(node *inner);
node *make_if(parser *p, span at, node *condition, node *then, node *otherwise);
node *make_for(parser *p, span at, node *start, node *condition, node *step, node *body);
node *make_return(parser *p, span at, node *result);
node *make_define(parser *p, span name, bool is_void, node *parameters, node *autos, node *body,
                  span closing);

static inline node_list list_of(node *item) {
    return (node_list){item, item};
}

node_list list_append(node_list list, node *item);

/* The same for a statement or NULL; a late `else` joins the `if` before it. */
node_list add_statement(parser *p, node_list list, node *statement);

#endif
