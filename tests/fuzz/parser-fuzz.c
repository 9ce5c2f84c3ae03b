/* libFuzzer's way into the scanner and the parser. Every span must lie in the text, a dropped unit
 * must have been explained, and the end of input must leave the parser ready for more. */
#include "fuzzing.h"

#include "parser/parser.h"

#include <string.h>

enum {
    NOTES_EXTENSIONS = 1,
    REFUSES_EXTENSIONS = 2,
    FREES_KEYWORDS = 4,
    FILE_A_LINE = 8,
    EXACT = 16,
    FIELDS = 32
};

typedef struct listener {
    source text;
    uint8_t options;
    size_t complaints;
} listener;

static void check_span(const listener *l, span at) {
    require(at.start <= at.end && at.end <= l->text.length);
    span line;
    source_line_at(&l->text, at.start, &line);
    require(line.start <= at.start && at.start <= line.end);
}

static void on_error(void *self, span at, const char *cause) {
    listener *const l = self;
    check_span(l, at);
    require(strlen(cause) > 0);
    l->complaints++;
}

static bool on_extension(void *self, span at, const char *feature) {
    const listener *const l = self;
    on_error(self, at, feature);
    return !(l->options & REFUSES_EXTENSIONS);
}

static void check_tree(const listener *l, const node *n) {
    check_span(l, n->at);
    require(n->kind <= NODE_DEFINE);
    for (size_t i = 0; i < NODE_CHILDREN; i++)
        for (const node *child = n->child[i]; child != NULL && child != n; child = child->next)
            check_tree(l, child);
}

/* False once the parser wants no more. */
static bool drain(parser *p, listener *l) {
    for (;;) {
        const node *unit = NULL;
        const parse_outcome outcome = parser_next(p, &unit);
        if (outcome == PARSE_NEEDS_LINE || outcome == PARSE_QUIT)
            return outcome == PARSE_NEEDS_LINE;
        if (outcome == PARSE_DROPPED || outcome == PARSE_NOT_TEXT)
            require(l->complaints > 0);
        for (; outcome == PARSE_UNIT && unit != NULL; unit = unit->next) {
            check_tree(l, unit);
            if (unit->kind == NODE_DEFINE)
                source_keep(&l->text);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const plain_names[] = {"else", "print", "last"};
    listener l = {.options = take_options(data, &size)};
    const parser_options options = {
        &l,
        on_error,
        on_error,
        l.options & NOTES_EXTENSIONS ? on_extension : NULL,
        plain_names,
        l.options & FREES_KEYWORDS ? sizeof plain_names / sizeof *plain_names : 0,
        l.options & EXACT,
        l.options & FIELDS,
        &(uint32_t){10}};
    parser *const p = parser_new(&l.text, &options);
    require(p != NULL);

    bool goes_on = true;
    for (size_t at = 0, number = 1, length; goes_on && at < size; at += length, number++) {
        const uint8_t *const newline = memchr(data + at, '\n', size - at);
        length = newline != NULL ? (size_t)(newline - data) + 1 - at : size - at;
        require(parser_add_line(p, "fuzz", number, (const char *)data + at, length));
        goes_on = drain(p, &l);
        if (goes_on && l.options & FILE_A_LINE) {
            parser_end_file(p, true);
            goes_on = drain(p, &l);
        }
    }
    parser_end_file(p, false);
    if (goes_on && drain(p, &l))
        require(!parser_is_mid_unit(p));
    parser_free(p);
    source_free(&l.text);
    return 0;
}
