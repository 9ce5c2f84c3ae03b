/* A short cut through long expressions and plain lines, much quicker than the scanner and grammar.
 * It knows only + - * / between operands such as 5, -x and (-5), and leaves all else to them. */
#include "base/ascii.h"
#include "parser/grammar.h"

/* Short enough never to become a long expression. */
enum { LONGEST_PLAIN_LINE = MOST_NODES_IN_A_PART };

/* An operand, and the operator after it. */
typedef struct step {
    span operand;
    bool is_name, is_negated;
    size_t sign_at;
    token then;
} step;

static inline size_t past_blanks(const char *line, size_t at) {
    while (is_blank(line[at]))
        at++;
    return at;
}

static inline size_t past_digits(const char *line, size_t at) {
    while (is_digit(line[at]))
        at++;
    return at;
}

static inline bool is_sum(const token *t) {
    return t->kind == '+' || t->kind == '-';
}

static inline bool is_product(const token *t) {
    return t->kind == '*' ||
           (t->kind == TOKEN_PRODUCT && (t->detail == OPERATOR_DIV || t->detail == OPERATOR_RATIO));
}

static inline bool read_operator(const parser *p, token *t, size_t at) {
    const char sign = p->text->text[at];
    if (at + 1 >= p->scanner.end) {
        *t = (token){TOKEN_NEWLINE, 0, {at, at + 1}};
        return p->is_in_plain_line;
    }
    const char next = p->text->text[at + 1];
    const uint8_t division = p->options.is_exact ? OPERATOR_RATIO : OPERATOR_DIV;
    *t = (token){sign == '/' ? TOKEN_PRODUCT : sign, division, {at, at + 1}};
    return (is_sum(t) || is_product(t)) && next != sign && next != '=' && next != '*';
}

IN_LINE bool read_step(const parser *p, step *s, const token *after) {
    const char *const line = p->text->text;
    const size_t first = past_blanks(line, after->at.end);
    const bool has_brackets = line[first] == '(';
    s->sign_at = first + has_brackets;
    s->is_negated = line[s->sign_at] == '-';
    const size_t start = s->sign_at + s->is_negated;
    size_t end = past_digits(line, start);
    s->is_name = is_lower(line[start]);
    if (line[end] == '.' && is_digit(line[end + 1]))
        end = past_digits(line, end + 1);
    while (s->is_name && (is_lower(line[end]) || is_digit(line[end]) || line[end] == '_'))
        end++;
    s->operand = (span){start, end};
    token name = {TOKEN_NAME, .at = s->operand};
    if (s->is_name)
        classify_name(p, &name);
    return end > start && name.kind == TOKEN_NAME && (!has_brackets || line[end] == ')') &&
           read_operator(p, &s->then, past_blanks(line, end + has_brackets));
}

/* Reads on from the operator *t to the next that binds as loosely, and leaves that in *t. */
static inline bool pass_term(const parser *p, token *t) {
    const bool in_sum = is_sum(t);
    step s = {.then = *t};
    do {
        if (!read_step(p, &s, &s.then))
            return false;
    } while (in_sum && !is_sum(&s.then));
    if (in_sum != is_sum(&s.then))
        return false;
    *t = s.then;
    return true;
}

void skip_plain_terms(parser *p) {
    if (!is_sum(&p->current) && !is_product(&p->current))
        return;
    while (pass_term(p, &p->current)) {
    }
    scanner_seek(&p->scanner, p->current.at.end);
}

static inline node *make_operand(parser *p, const step *s) {
    node *const n = make_leaf(p, s->is_name ? NODE_VARIABLE : NODE_NUMBER, s->operand, 0);
    const span sign = {s->sign_at, s->sign_at + 1};
    return s->is_negated ? make_node(p, NODE_NEGATE, sign, 0, n, NULL) : n;
}

static inline node *make_operation(parser *p, const token *t, node *left, node *right) {
    const uint8_t op = t->kind == '+'   ? OPERATOR_ADD
                       : t->kind == '-' ? OPERATOR_SUB
                       : t->kind == '*' ? OPERATOR_MUL
                                        : t->detail;
    return make_binary(p, NODE_ARITHMETIC, t->at, op, left, right);
}

/* The term after the current operator, and in *then the next operator; or NULL. */
static inline node *make_term(parser *p, token *then) {
    step s;
    if (!read_step(p, &s, &p->current))
        return NULL;
    node *term = make_operand(p, &s);
    while (is_sum(&p->current) && is_product(&s.then)) {
        const token times = s.then;
        if (term->size > MOST_NODES_IN_A_PART || !read_step(p, &s, &times))
            return NULL;
        term = make_operation(p, &times, term, make_operand(p, &s));
    }
    *then = s.then;
    return term;
}

node *read_plain_terms(parser *p) {
    if (!is_sum(&p->current) && !is_product(&p->current))
        return NULL;
    node *const so_far = make_so_far(p, p->current.at);
    node *part = so_far, *term;
    token then;
    while (p->part == NULL && !p->out_of_memory && (term = make_term(p, &then)) != NULL) {
        part = make_operation(p, &p->current, part, term);
        p->current = then;
    }
    scanner_seek(&p->scanner, p->current.at.end);
    return part != so_far ? part : NULL;
}

/* The first term is read as if a plus stood before the line. */
static inline node *make_sum(parser *p, size_t start) {
    token then;
    p->current = (token){'+', 0, {start, start}};
    node *sum = make_term(p, &then);
    while (sum != NULL && then.kind != TOKEN_NEWLINE) {
        p->current = then;
        node *const term = make_term(p, &then);
        sum = term != NULL ? make_operation(p, &p->current, sum, term) : NULL;
    }
    return sum;
}

bool read_plain_line(parser *p) {
    scanner *const s = &p->scanner;
    const span line = {s->position, p->text->length};
    if (line.start == line.end || line.end - line.start > LONGEST_PLAIN_LINE ||
        !is_digit(p->text->text[line.start]))
        return false;
    arena_reset(&p->nodes);
    s->end = line.end;
    p->is_in_plain_line = true;
    node *const sum = make_sum(p, line.start);
    if (sum != NULL)
        p->unit = make_node(p, NODE_EXPRESSION, (span){line.start, line.end - 1}, 0, sum, NULL);
    const bool is_read = sum != NULL && !p->out_of_memory;
    p->is_in_plain_line = p->out_of_memory = false;
    s->position = s->end = is_read ? line.end : line.start;
    return is_read;
}
