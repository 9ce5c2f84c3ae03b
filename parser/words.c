/* The reserved words, and which tokens go beyond POSIX. */
#include "parser/grammar.h"

#include <string.h>

typedef struct keyword {
    char word[9];
    bool is_posix;
    uint8_t detail;
    int32_t kind;
} keyword;

static const keyword keywords[] = {
    {"auto", true, 0, TOKEN_AUTO},
    {"break", true, 0, TOKEN_BREAK},
    {"continue", false, 0, TOKEN_CONTINUE},
    {"define", true, 0, TOKEN_DEFINE},
    {"else", false, 0, TOKEN_ELSE},
    {"for", true, 0, TOKEN_FOR},
    {"halt", false, 0, TOKEN_HALT},
    {"history", false, SETTING_HISTORY, TOKEN_SETTING},
    {"ibase", true, SETTING_IBASE, TOKEN_SETTING},
    {"if", true, 0, TOKEN_IF},
    {"last", false, 0, TOKEN_LAST},
    {"length", true, 0, TOKEN_LENGTH},
    {"limits", false, 0, TOKEN_LIMITS},
    {"obase", true, SETTING_OBASE, TOKEN_SETTING},
    {"print", false, 0, TOKEN_PRINT},
    {"quit", true, 0, TOKEN_QUIT},
    {"random", false, 0, TOKEN_NULLARY},
    {"read", false, 0, TOKEN_NULLARY},
    {"return", true, 0, TOKEN_RETURN},
    {"scale", true, SETTING_SCALE, TOKEN_SCALE},
    {"sqrt", true, 0, TOKEN_SQRT},
    {"void", false, 0, TOKEN_VOID},
    {"warranty", false, 0, TOKEN_WARRANTY},
    {"while", true, 0, TOKEN_WHILE},
};

enum { KEYWORD_COUNT = sizeof keywords / sizeof *keywords };

const char *parser_keyword(size_t index, bool *is_posix) {
    if (index >= KEYWORD_COUNT)
        return NULL;
    *is_posix = keywords[index].is_posix;
    return keywords[index].word;
}

static const keyword *find_keyword(const parser *p, span at) {
    const char *const name = p->text->text + at.start;
    const size_t length = at.end - at.start;
    if (length < 2 || length >= sizeof keywords->word)
        return NULL;
    for (const keyword *k = keywords; k < keywords + KEYWORD_COUNT && k->word[0] <= name[0]; k++)
        if (k->word[0] == name[0] && k->word[length] == '\0' && memcmp(k->word, name, length) == 0)
            return k;
    return NULL;
}

void classify_name(const parser *p, token *t) {
    const keyword *const k = find_keyword(p, t->at);
    if (k == NULL)
        return;
    for (size_t i = 0; i < p->options.plain_name_count; i++)
        if (strcmp(p->options.plain_names[i], k->word) == 0)
            return;
    t->kind = k->kind;
    t->detail = k->detail;
}

bool is_leading_stream(const parser *p) {
    static const char word[] = "stream";
    const span at = p->current.at;
    if (p->current.kind != TOKEN_NAME || at.end - at.start != strlen(word) ||
        p->bracket_depth > 0 || memcmp(p->text->text + at.start, word, strlen(word)) != 0)
        return false;
    const int32_t before = p->previous.kind;
    return before == 0 || before == TOKEN_NEWLINE || before == TOKEN_ELSE || before == ';' ||
           before == '{' || before == ')';
}

/* Whether a comma stands outside brackets before anything that could end the statement. */
static bool has_second_item(const char *rest) {
    for (size_t depth = 0; strchr(";}#\"\n", *rest) == NULL; rest++) {
        if (strncmp(rest, "else", strlen("else")) == 0 || strncmp(rest, "/*", strlen("/*")) == 0)
            return false;
        if (*rest == ',' && depth == 0)
            return true;
        depth += *rest == '(' || *rest == '[';
        depth -= *rest == ')' || *rest == ']';
    }
    return false;
}

bool starts_stream_list(const parser *p) {
    switch (p->current.kind) {
    case TOKEN_NUMBER:
    case TOKEN_STRING:
    case TOKEN_FIELD:
    case TOKEN_NAME:
    case TOKEN_LENGTH:
    case TOKEN_SQRT:
    case TOKEN_SCALE:
    case TOKEN_SETTING:
    case TOKEN_LAST:
    case TOKEN_NULLARY:
    case '!':
        return true;
    case TOKEN_STEP:
    case '(':
    case '+':
    case '-':
        return has_second_item(p->text->text + p->current.at.start);
    default:
        return false;
    }
}

static const char *extension_in_number(const parser *p, span at) {
    for (size_t i = at.start; i < at.end; i++) {
        const char c = p->text->text[i];
        if (c > 'F' && c != '\\')
            return c <= 'Z' ? "a digit above F" : "this way of writing a number";
    }
    return NULL;
}

const char *extension_in(const parser *p, const token *t) {
    switch (t->kind) {
    case TOKEN_NAME:
        return t->at.end - t->at.start > 1 ? "a name of several letters" : NULL;
    case TOKEN_NUMBER:
        return extension_in_number(p, t->at);
    case TOKEN_HASH_COMMENT:
        return "a '#' comment";
    case TOKEN_FIELD:
        return "a field";
    case TOKEN_LAST:
        return "'last'";
    case TOKEN_UPDATE:
        return t->detail > OPERATOR_POW ? "this operator" : NULL;
    case TOKEN_AND:
    case TOKEN_OR:
    case TOKEN_SHIFT:
    case '!':
    case '$':
    case '@':
        return "this operator";
    case TOKEN_HALT:
    case TOKEN_LIMITS:
    case TOKEN_WARRANTY:
        return NULL; /* GNU bc lets these pass */
    default: {
        const keyword *const k = find_keyword(p, t->at);
        return k != NULL && !k->is_posix ? "this keyword" : NULL;
    }
    }
}
