/* bc's tokens. The scanner works on whole lines that are already in memory, so that a long token
 * costs linear time, and it carries only its start condition from one stretch to the next. */

%top{
#include "base/memory.h"
#include "parser/grammar.h"

#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
}

%option reentrant 8bit full batch never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option extra-type="scanner *"

%{
#define YY_DECL static bool scan(token *t, yyscan_t yyscanner)
#define YY_USER_ACTION place(t, yyextra, yytext, (size_t)yyleng);

/* The span is stored in one piece, as it will be loaded: a load across two fresh stores stalls. */
static inline void place(token *t, scanner *s, const char *bytes, size_t length) {
    const size_t start = s->copy_start + (size_t)(bytes - s->copy);
    const size_t at __attribute__((vector_size(sizeof(span)))) = {start, start + length};
    memcpy(&t->at, &at, sizeof at);
    s->position = start + length;
}

#define YIELD(token_kind, token_detail) \
    return t->kind = (token_kind), t->detail = (token_detail), true
#define OPEN(condition) yyextra->opened_at = t->at.start, ENTER(condition)
#define ENTER(condition) yyextra->state = (condition), BEGIN(CONDITION_OF(yyextra))
#define CONDITION_OF(s) ((s)->state == SCAN_CODE && (s)->options->is_exact ? EXACT : (s)->state)
#define SHORTEN(length) do { yyless(length); place(t, yyextra, yytext, (size_t)yyleng); } while (0)

static inline bool is_e_a_digit(const scanner *s) {
    return s->has_seen_ibase || *s->options->ibase > 0xE;
}
%}

%x STRING COMMENT
%s EXACT

JOIN      \\\n
DIGIT     [0-9A-Z]
DIGITS    {DIGIT}({JOIN}*{DIGIT}|_{DIGIT})*
PLAIN     {DIGITS}({JOIN}*"."({JOIN}*{DIGITS})?)?|"."{JOIN}*{DIGITS}
PREFIXED  0x[0-9a-fA-F](_?[0-9a-fA-F])*|0o[0-7](_?[0-7])*|0b[01](_?[01])*
UNIT      (k|[KMGTP]i)B?|deg|°

%%

([ \t]|{JOIN}|\xEF\xBB\xBF)+    ;
\n                              YIELD(TOKEN_NEWLINE, 0);
"#"[^\n]*                       YIELD(TOKEN_HASH_COMMENT, 0);

"/*"                            OPEN(SCAN_COMMENT);
<COMMENT>[^*]+|"*"              ;
<COMMENT>"*/"                   ENTER(SCAN_CODE);

\"                              OPEN(SCAN_STRING);
<STRING>[^"]+                   ;
<STRING>\"                      {
                                    ENTER(SCAN_CODE);
                                    t->at.start = yyextra->opened_at;
                                    YIELD(TOKEN_STRING, 0);
                                }

<EXACT>{
{PLAIN}E[-+][0-9]{DIGIT}*{UNIT}? {
                                    if (is_e_a_digit(yyextra))
                                        SHORTEN((int)strcspn(yytext, "+-"));
                                    YIELD(TOKEN_NUMBER, 0);
                                }
{PLAIN}(e[-+]?{DIGIT}+)?{UNIT}  |
0X[0-9a-fA-F](_?[0-9a-fA-F])*   YIELD(TOKEN_NUMBER, 0);
"π"                             YIELD(TOKEN_NAME, 0);

"−"                             YIELD('-', 0);
"×"                             YIELD('*', 0);
"/"|"÷"                         YIELD(TOKEN_PRODUCT, OPERATOR_RATIO);
"//"                            YIELD(TOKEN_PRODUCT, OPERATOR_FLOOR_DIV);
"%"                             YIELD(TOKEN_PRODUCT, OPERATOR_FLOOR_MOD);
"^"|"**"                        YIELD(TOKEN_POWER, OPERATOR_REAL_POW);
"&"                             YIELD(TOKEN_BIT_AND, OPERATOR_BIT_AND);
"|"                             YIELD(TOKEN_BIT_OR, OPERATOR_BIT_OR);
"<<"                            YIELD(TOKEN_SHIFT, OPERATOR_BIT_LEFT);
">>"                            YIELD(TOKEN_SHIFT, OPERATOR_BIT_RIGHT);
"!"|"!=="                       SHORTEN(1); YIELD(TOKEN_BANG, 0);
[?:~]                           YIELD(yytext[0], 0);

"="                             YIELD(TOKEN_LOOSE_ASSIGN, 0);
"+="                            YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_ADD);
"-="                            YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_SUB);
"*="                            YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_MUL);
"/="                            YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_RATIO);
"//="                           YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_FLOOR_DIV);
"%="                            YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_FLOOR_MOD);
"^="|"**="                      YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_REAL_POW);
"@="                            YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_PLACES);
"&="                            YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_BIT_AND);
"|="                            YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_BIT_OR);
"<<="                           YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_BIT_LEFT);
">>="                           YIELD(TOKEN_LOOSE_UPDATE, OPERATOR_BIT_RIGHT);
}

"$"([0-9]+|[a-zA-Z_][a-zA-Z0-9_]*) {
                                    if (yyextra->options->has_fields && strcmp(yytext, "$else") != 0)
                                        YIELD(TOKEN_FIELD, 0);
                                    SHORTEN(1);
                                    YIELD('$', 0);
                                }

{PLAIN}(e[-+]?{DIGIT}+)?        |
{PREFIXED}                      YIELD(TOKEN_NUMBER, 0);
[a-z][a-z0-9_]*                 YIELD(TOKEN_NAME, 0);
"."                             YIELD(TOKEN_LAST, 0);

[-+*^@$!=(){}\[\],;&]           YIELD(yytext[0], 0);
"/"                             YIELD(TOKEN_PRODUCT, OPERATOR_DIV);
"%"                             YIELD(TOKEN_PRODUCT, OPERATOR_MOD);
"<<"                            YIELD(TOKEN_SHIFT, OPERATOR_SHIFT_LEFT);
">>"                            YIELD(TOKEN_SHIFT, OPERATOR_SHIFT_RIGHT);
"++"                            YIELD(TOKEN_STEP, OPERATOR_ADD);
"--"                            YIELD(TOKEN_STEP, OPERATOR_SUB);
"&&"                            YIELD(TOKEN_AND, 0);
"||"                            YIELD(TOKEN_OR, 0);

"+="                            YIELD(TOKEN_UPDATE, OPERATOR_ADD);
"-="                            YIELD(TOKEN_UPDATE, OPERATOR_SUB);
"*="                            YIELD(TOKEN_UPDATE, OPERATOR_MUL);
"/="                            YIELD(TOKEN_UPDATE, OPERATOR_DIV);
"%="                            YIELD(TOKEN_UPDATE, OPERATOR_MOD);
"^="                            YIELD(TOKEN_UPDATE, OPERATOR_POW);
"@="                            YIELD(TOKEN_UPDATE, OPERATOR_PLACES);
"<<="                           YIELD(TOKEN_UPDATE, OPERATOR_SHIFT_LEFT);
">>="                           YIELD(TOKEN_UPDATE, OPERATOR_SHIFT_RIGHT);

"=="                            YIELD(TOKEN_RELATION, RELATION_EQUAL);
"!="                            YIELD(TOKEN_RELATION, RELATION_UNEQUAL);
"<"                             YIELD(TOKEN_RELATION, RELATION_LESS);
">="                            YIELD(TOKEN_RELATION, RELATION_NOT_LESS);
">"                             YIELD(TOKEN_RELATION, RELATION_GREATER);
"<="                            YIELD(TOKEN_RELATION, RELATION_NOT_GREATER);

\xFF\xFE|\xFE\xFF               |
[\xC2-\xF4][\x80-\xBF]{1,3}     |
\0+                             |
.                               YIELD(TOKEN_ILLEGAL, 0);

%%

_Static_assert(SCAN_CODE == INITIAL && SCAN_STRING == STRING && SCAN_COMMENT == COMMENT,
               "the states are Flex's start conditions");

/* Flex cannot survive a failed allocation, so its few small ones come from the scanner itself. */
void *yyalloc(yy_size_t bytes, yyscan_t flex) {
    _Static_assert(sizeof(struct yyguts_t) + sizeof(struct yy_buffer_state) + 12 * sizeof(void *) <=
                       SCANNER_WORDS * sizeof(uint64_t), "Flex's state must fit");
    scanner *const s = yyget_extra(flex);
    void *const block = &s->words[s->words_used];
    s->words_used += (bytes + sizeof *s->words - 1) / sizeof *s->words;
    return block;
}

/* Only for the stack of buffers while it is empty. The words start as zeros. */
void *yyrealloc(void *block, yy_size_t bytes, yyscan_t flex) {
    return yyalloc(bytes, flex);
}

void yyfree(void *block, yyscan_t flex) {
}

bool scanner_start(scanner *s, const source *text, size_t end) {
    const size_t length = end - s->position;
    if (!MEM_GROW(s->copy, s->copy_room, length + 2))
        return false;
    memcpy(s->copy, text->text + s->position, length);
    s->copy[length - 1] = '\n';
    s->copy[length] = s->copy[length + 1] = YY_END_OF_BUFFER_CHAR;
    s->copy_start = s->position;
    s->end = end;
    if (s->flex == NULL) {
        yylex_init_extra(s, &s->flex);
        /* Flex enlarges its stack of buffers at the second use, and then never again. */
        yyensure_buffer_stack(s->flex);
        yyensure_buffer_stack(s->flex);
    }
    const size_t words_used = s->words_used; /* each stretch's state takes the last one's place */
    yypop_buffer_state(s->flex);
    yy_scan_buffer(s->copy, length + 2, s->flex);
    s->words_used = words_used;
    struct yyguts_t *const yyg = s->flex; /* BEGIN looks for this name */
    BEGIN(CONDITION_OF(s));
    return true;
}

/* Flex ends each token with a NUL, and keeps the byte that stood there. */
void scanner_seek(scanner *s, size_t position) {
    struct yyguts_t *const flex = s->flex;
    *flex->yy_c_buf_p = flex->yy_hold_char;
    flex->yy_c_buf_p = s->copy + (position - s->copy_start);
    flex->yy_hold_char = *flex->yy_c_buf_p;
    s->position = position;
}

bool scanner_next(scanner *s, token *t) {
    if (s->end - s->position > 1 || s->state != SCAN_CODE)
        return s->position < s->end && scan(t, s->flex);
    if (s->position == s->end)
        return false;
    /* A stretch ends in a newline. Flex would scan that twice, as the last token of its buffer. */
    place(t, s, s->copy + (s->position - s->copy_start), 1);
    YIELD(TOKEN_NEWLINE, 0);
}
