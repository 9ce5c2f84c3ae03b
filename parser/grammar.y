/* bc's grammar, with GNU's precedence. One parse is one unit, accepted without a look at what
 * follows it. There are no error rules: the driver finds the end of a broken unit. */
%require "3.6"
%define api.pure full
%define api.push-pull push
%define api.token.prefix {TOKEN_}
%define api.location.type {span}
%define parse.error custom
%locations
%parse-param {parser *p}
%expect 0

%code requires {
#include "parser/internal.h"
}

%code {
#include "base/memory.h"

#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-function"

#define YYMALLOC mem_alloc
#define YYFREE mem_free
/* No level of nesting takes 20 entries, so a stack this deep is past the limit. */
#define YYMAXDEPTH (20 * MAX_NESTING)
/* A phrase is placed at its first token. */
#define YYLLOC_DEFAULT(here, parts, count) ((here) = YYRHSLOC(parts, (count) > 0))

/* Called when the stack is full and cannot grow: a failed allocation, if it is not yet at its
 * limit. Bison has by then doubled the size that it keeps for the next unit, so that is undone. */
#define yyerror(at, p, message) \
    (yystacksize = yyssp - yyss + 1, (p)->out_of_memory |= yystacksize < YYMAXDEPTH)
#define BINARY(kind, at, detail, left, right) make_node(p, kind, at, detail, left, right)
#define INFIX(kind, at, detail, left, right) make_binary(p, kind, at, detail, left, right)
#define UNARY(kind, at, operand) make_node(p, kind, at, 0, operand, NULL)
}

%union {
    node *node;
    node_list list;
    uint8_t detail;
    size_t count;
    struct {
        node *autos, *statements;
    } body;
}

%token NEWLINE NAME NUMBER STRING FIELD AND OR
%token AUTO BREAK CONTINUE DEFINE ELSE FOR HALT IF LAST LENGTH LIMITS PRINT QUIT RETURN SQRT VOID
%token WARRANTY WHILE
%token NULLARY /* read and random */
%token STREAM  /* put in after the name `stream`, where that cannot be a variable */
%token SO_FAR  /* put in before each part of a long expression */
%token HASH_COMMENT ILLEGAL /* these never fit */
%token <detail> SCALE SETTING RELATION UPDATE STEP SHIFT PRODUCT
/* Only under -x, where the same signs bind otherwise than in bc. */
%token LOOSE_ASSIGN BANG
%token <detail> LOOSE_UPDATE POWER BIT_AND BIT_OR

%type <node> definition item statement expression optional target argument parameter local
%type <list> line statements expressions arguments some_arguments parameters some_parameters locals
%type <count> newlines
%type <detail> voidness
%type <body> body

%precedence SHORTEST
%precedence ELSE NEWLINE
%precedence LOOSE_ASSIGN LOOSE_UPDATE
%right '?' ':'
%left OR
%left AND
%precedence '!'
%left RELATION
%left BIT_OR
%left BIT_AND
%precedence '=' UPDATE
%left SHIFT
%left '+' '-'
%left '*' PRODUCT
%right '^'
%right '@'
%precedence SIGN
%right POWER
%precedence '$' BANG

%%

/* The second rule is the commonest case of the first, in three steps fewer. */
unit
    : line NEWLINE          { p->unit = $1.first; YYACCEPT; }
    | expression NEWLINE    { p->unit = UNARY(NODE_EXPRESSION, @1, $1); YYACCEPT; }
    | definition            { p->unit = $1; YYACCEPT; }
    | line ';' definition   { parser_extension(p, @3, "'define' after ';'");
                              p->unit = list_append($1, $3).first; YYACCEPT; }
    ;

line
    : item                  { $$ = list_of($1); }
    | line ';' item         { $$ = add_statement(p, $1, $3); }
    ;

statements
    : item                      { $$ = list_of($1); }
    | statements separator item { $$ = add_statement(p, $1, $3); }
    ;

separator: ';' | NEWLINE;

item
    : %empty %prec SHORTEST { $$ = NULL; }
    | statement
    | ELSE gap statement    { $$ = UNARY(NODE_LATE_ELSE, @1, $3); }
    ;

newlines
    : %empty                { $$ = 0; }
    | newlines NEWLINE      { $$ = $1 + 1; }
    ;

gap
    : newlines              { if ($1 > 0) parser_extension(p, @$, "a newline here"); }
    ;

statement
    : expression %prec SHORTEST
                            { $$ = UNARY(NODE_EXPRESSION, @1, $1); }
    | PRINT expressions     { $$ = UNARY(NODE_PRINT, @1, $2.first); }
    | NAME STREAM expressions
                            { $$ = UNARY(NODE_STREAM, @1, $3.first); }
    | '{' statements '}'    { $$ = UNARY(NODE_BLOCK, @1, $2.first); }
    | IF '(' expression ')' gap statement %prec SHORTEST
                            { $$ = make_if(p, @1, $3, $6, NULL); }
    | IF '(' expression ')' gap statement ELSE gap statement
                            { $$ = make_if(p, @1, $3, $6, $9); }
    | WHILE '(' expression ')' gap statement
                            { $$ = BINARY(NODE_LOOP, @1, 0, $3, $6); }
    | FOR '(' optional ';' optional ';' optional ')' gap statement
                            { $$ = make_for(p, @1, $3, $5, $7, $10); }
    | BREAK                 { $$ = make_leaf(p, NODE_BREAK, @1, 0); }
    | CONTINUE              { $$ = make_leaf(p, NODE_CONTINUE, @1, 0); }
    | RETURN                { $$ = make_leaf(p, NODE_RETURN, @1, 0); }
    | RETURN '(' ')'        { $$ = make_return(p, @1, NULL); }
    | RETURN expression     { $$ = make_return(p, @1, $2); }
    | HALT                  { $$ = make_leaf(p, NODE_HALT, @1, 0); }
    | immediate             { $$ = make_leaf(p, NODE_BLOCK, @1, 0); }
    ;

immediate: QUIT | LIMITS | WARRANTY;

definition
    : DEFINE voidness NAME '(' parameters ')' gap '{' opening body '}'
                            { $$ = make_define(p, @3, $2, $5.first, $10.autos, $10.statements, @11); }
    ;

voidness
    : %empty                { $$ = false; }
    | VOID                  { $$ = true; }
    ;

opening
    : newlines %prec SHORTEST
                            { if ($1 != 1) parser_extension(p, @$, "anything but one newline here"); }
    ;

body
    : statements            { $$.autos = NULL; $$.statements = $1.first; }
    | AUTO locals           { $$.autos = $2.first; $$.statements = NULL;
                              parser_extension(p, @1, "an 'auto' list that ends at '}'"); }
    | AUTO locals separator statements
                            { $$.autos = $2.first; $$.statements = $4.first; }
    ;

parameters
    : %empty                { $$ = list_of(NULL); }
    | some_parameters
    ;

some_parameters
    : parameter                     { $$ = list_of($1); }
    | some_parameters ',' parameter { $$ = list_append($1, $3); }
    ;

parameter
    : local
    | alias NAME '[' ']'    { $$ = make_leaf(p, NODE_ARRAY_ALIAS, @2, 0);
                              parser_extension(p, @1, "an array passed by reference"); }
    ;

alias: '*' | '&' | BIT_AND;

locals
    : local                 { $$ = list_of($1); }
    | locals ',' local      { $$ = list_append($1, $3); }
    ;

local
    : NAME                  { $$ = make_leaf(p, NODE_VARIABLE, @1, 0); }
    | NAME '[' ']'          { $$ = make_leaf(p, NODE_ARRAY, @1, 0); }
    ;

arguments
    : %empty                { $$ = list_of(NULL); }
    | some_arguments
    ;

some_arguments
    : argument                      { $$ = list_of($1); }
    | some_arguments ',' argument   { $$ = list_append($1, $3); }
    ;

argument
    : expression
    | NAME '[' ']'          { $$ = make_leaf(p, NODE_ARRAY, @1, 0); }
    ;

expressions
    : expression                    { $$ = list_of($1); }
    | expressions ',' expression    { $$ = list_append($1, $3); }
    ;

optional
    : %empty                { $$ = NULL; }
    | expression
    ;

target
    : NAME                      { $$ = make_leaf(p, NODE_VARIABLE, @1, 0); }
    | NAME '[' expression ']'   { $$ = UNARY(NODE_ELEMENT, @1, $3); }
    | SCALE                     { $$ = make_leaf(p, NODE_SETTING, @1, $1); }
    | SETTING                   { $$ = make_leaf(p, NODE_SETTING, @1, $1); }
    | LAST                      { $$ = make_leaf(p, NODE_LAST, @1, 0); }
    ;

expression
    : NUMBER                        { $$ = make_leaf(p, NODE_NUMBER, @1, 0); }
    | STRING                        { $$ = make_leaf(p, NODE_STRING, @1, 0); }
    | FIELD                         { $$ = make_leaf(p, NODE_FIELD, @1, 0); }
    | SO_FAR                        { $$ = make_so_far(p, @1); }
    | target
    | '(' expression ')'            { $$ = make_bracketed($2); }
    | NAME '(' arguments ')'        { $$ = UNARY(NODE_CALL, @1, $3.first); }
    | LENGTH '(' argument ')'       { $$ = UNARY(NODE_CALL, @1, $3); }
    | SQRT '(' expression ')'       { $$ = UNARY(NODE_CALL, @1, $3); }
    | SCALE '(' expression ')'      { $$ = UNARY(NODE_CALL, @1, $3); }
    | NULLARY '(' ')'               { $$ = UNARY(NODE_CALL, @1, NULL); }
    | STEP target                   { $$ = BINARY(NODE_PREFIX_STEP, @1, $1, $2, NULL); }
    | target STEP                   { $$ = BINARY(NODE_POSTFIX_STEP, @2, $2, $1, NULL); }
    | expression '$'                { $$ = UNARY(NODE_TRUNCATE, @2, $1); }
    | '-' expression %prec SIGN     { $$ = UNARY(NODE_NEGATE, @1, $2); }
    | '+' expression %prec SIGN     { $$ = $2; parser_extension(p, @1, "unary '+'"); }
    | '!' expression                { $$ = UNARY(NODE_NOT, @1, $2); }
    | expression '@' expression     { $$ = INFIX(NODE_ARITHMETIC, @2, OPERATOR_PLACES, $1, $3); }
    | expression '^' expression     { $$ = INFIX(NODE_ARITHMETIC, @2, OPERATOR_POW, $1, $3); }
    | expression '*' expression     { $$ = INFIX(NODE_ARITHMETIC, @2, OPERATOR_MUL, $1, $3); }
    | expression PRODUCT expression { $$ = INFIX(NODE_ARITHMETIC, @2, $2, $1, $3); }
    | expression '+' expression     { $$ = INFIX(NODE_ARITHMETIC, @2, OPERATOR_ADD, $1, $3); }
    | expression '-' expression     { $$ = INFIX(NODE_ARITHMETIC, @2, OPERATOR_SUB, $1, $3); }
    | expression SHIFT expression   { $$ = INFIX(NODE_ARITHMETIC, @2, $2, $1, $3); }
    | target '=' expression         { $$ = BINARY(NODE_ASSIGN, @2, 0, $1, $3); }
    | target UPDATE expression      { $$ = BINARY(NODE_UPDATE, @2, $2, $1, $3); }
    | expression RELATION expression
                                    { $$ = INFIX(NODE_COMPARE, @2, $2, $1, $3); }
    | expression AND expression     { $$ = INFIX(NODE_AND, @2, 0, $1, $3); }
    | expression OR expression      { $$ = INFIX(NODE_OR, @2, 0, $1, $3); }

    /* Under -x. */
    | expression BANG               { $$ = make_factorial(p, @2, $1); }
    | BANG expression %prec SIGN    { $$ = UNARY(NODE_NOT, @1, $2); }
    | '~' expression %prec SIGN     { $$ = UNARY(NODE_COMPLEMENT, @1, $2); }
    | expression POWER expression   { $$ = INFIX(NODE_ARITHMETIC, @2, $2, $1, $3); }
    | expression BIT_AND expression { $$ = INFIX(NODE_ARITHMETIC, @2, $2, $1, $3); }
    | expression BIT_OR expression  { $$ = INFIX(NODE_ARITHMETIC, @2, $2, $1, $3); }
    | expression '?' expression ':' expression
                                    { $$ = make_choice(p, @2, $1, $3, $5); }
    | target LOOSE_ASSIGN expression
                                    { $$ = BINARY(NODE_ASSIGN, @2, 0, $1, $3); }
    | target LOOSE_UPDATE expression
                                    { $$ = BINARY(NODE_UPDATE, @2, $2, $1, $3); }
    ;

%%

/* The most telling of the tokens that would have fitted. */
static const char *expectation(const yypcontext_t *context) {
    static const struct {
        int token;
        const char *words;
    } telling[] = {{TOKEN_IF, "a statement"}, {TOKEN_NUMBER, "an expression"},
                   {TOKEN_NAME, "a name"},    {')', "')'"},
                   {']', "']'"}, {':', "':'"},
                               {'(', "'('"},
                   {'{', "'{'"},              {'[', "'['"},
                   {TOKEN_NEWLINE, "an operator or the end of the statement"}};
    yysymbol_kind_t expected[YYNTOKENS];
    const int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    for (size_t i = 0; i < sizeof telling / sizeof *telling; i++)
        for (int k = 0; k < count; k++)
            if (expected[k] == YYTRANSLATE(telling[i].token))
                return telling[i].words;
    return "';'";
}

static int yyreport_syntax_error(const yypcontext_t *context, parser *p) {
    parser_unexpected(p, expectation(context));
    return 0;
}
