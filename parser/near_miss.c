/* Says why a token does not fit, in terms of what its writer probably meant. */
#include "base/ascii.h"
#include "parser/grammar.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_QUOTED = 24 };

#define WIDE_TEXT_ADVICE "this text looks like UTF-16; save it as UTF-8"
#define STEP_ADVICE \
    "'--' and '++' step a variable; is an operand missing between them? If not, write 5 - -2"
#define PERCENT_ADVICE "'%' is the remainder, not a percent sign; write 25% of x as x * 25 / 100"
#define PLUS_ADVICE                                                                              \
    "an operand may be missing before this '+', as when a shell variable is empty; pass values " \
    "with -D, or write a sign with no space"
#define CAPITALS_ADVICE "capital letters are digits; write names in lower case"

/* Each row's spellings are separated by spaces. */
static const struct {
    const char *spellings, *advice;
} stray_characters[] = {
    {"\u2212", "a Unicode minus sign (U+2212); type the ASCII '-', or use -x"},
    {"\u2010 \u2011 \u2012 \u2013 \u2014", "a Unicode dash; for minus, type the ASCII '-'"},
    {"\u00D7", "a Unicode multiplication sign; type '*', or use -x"},
    {"\u00B7 \u22C5 \u2217 \u2715", "a Unicode multiplication sign; type '*'"},
    {"\u00F7", "a Unicode division sign; type '/', or use -x"},
    {"\u2215 \u2044", "a Unicode division sign; type '/'"},
    {"\u00A0 \u202F \u2007", "a no-break space; delete it, or type a plain space"},
    {"\u2002 \u2003 \u2009 \u200A \u3000", "a Unicode space; delete it, or type a plain space"},
    {"\u200B \u200E \u200F \u2060 \u00AD", "an invisible Unicode character; delete it"},
    {"\u201C \u201D \u201E \u2018 \u2019 \u00AB \u00BB",
     "a curly quote; strings take straight double quotes (\")"},
    {"\u2264 \u2265 \u2260", "a Unicode comparison sign; type '<=', '>=' or '!='"},
    {"\u00B2 \u00B3", "a superscript; write a power with '^'"},
    {"\u03C0", "the letter pi; write pi(scale), or use -x"},
    {"\u00B0", "a degree sign goes only right after a number, under -x; write d2r(x)"},
    {"?", "'?' chooses only under -x; write if and else"},
    {"\u221A", "a root sign; write sqrt(x)"},
    {"\xFF\xFE \xFE\xFF", WIDE_TEXT_ADVICE},
    {"\r", "a carriage return with no line feed; save the text with LF or CRLF line ends"},
    {"'", "a single quote; strings take double quotes (\")"},
    {"_", "'_' goes only between two digits, or after the first letter of a name"},
    {"&", "'&' is an operator only under -x; use band(a, b) for bitwise and, or '&&'"},
    {"|", "'|' is an operator only under -x; use bor(a, b) for bitwise or, or '||'"},
    {"~", "'~' is an operator only under -x; use bnot(x) for bitwise not, or '!'"},
    {"\\", "a backslash joins lines only as the last character of a line"},
};

static bool is_among(const char *spellings, const char *bytes, size_t length) {
    for (const char *next = spellings; *next != '\0'; next += *next == ' ') {
        const size_t size = strcspn(next, " ");
        if (size == length && memcmp(next, bytes, length) == 0)
            return true;
        next += size;
    }
    return false;
}

bool is_wide_text(const parser *p) {
    const span at = p->current.at;
    const char *const bytes = p->text->text + at.start;
    return p->current.kind == TOKEN_ILLEGAL &&
           is_among("\xFF\xFE \xFE\xFF", bytes, at.end - at.start);
}

static bool is_assignment(int32_t kind) {
    return kind == '=' || kind == TOKEN_LOOSE_ASSIGN;
}

static bool is_infix(int32_t kind) {
    switch (kind) {
    case '+':
    case '-':
    case '*':
    case '^':
    case '@':
    case '=':
    case TOKEN_PRODUCT:
    case TOKEN_SHIFT:
    case TOKEN_RELATION:
    case TOKEN_UPDATE:
    case '?':
    case ':':
    case TOKEN_LOOSE_ASSIGN:
    case TOKEN_LOOSE_UPDATE:
    case TOKEN_POWER:
    case TOKEN_BIT_AND:
    case TOKEN_BIT_OR:
    case TOKEN_AND:
    case TOKEN_OR:
        return true;
    default:
        return false;
    }
}

static bool follows_percent(const parser *p) {
    return p->previous.kind == TOKEN_PRODUCT && p->text->text[p->previous.at.start] == '%';
}

void check_unary_plus(parser *p) {
    if (!isblank((uint8_t)p->text->text[p->current.at.end]) || p->spoiled ||
        !(is_infix(p->previous.kind) || p->previous.kind == '!' || p->previous.kind == '~'))
        return;
    const char *const advice = follows_percent(p) ? PERCENT_ADVICE : PLUS_ADVICE;
    if (p->options.is_exact)
        parser_error(p, p->current.at, advice);
    else
        p->options.warning(p->options.listener, p->current.at, advice);
}

void check_unary_minus(parser *p) {
    if (follows_percent(p) && isblank((uint8_t)p->text->text[p->current.at.end]) && !p->spoiled)
        p->options.warning(p->options.listener, p->current.at, PERCENT_ADVICE);
}

/* As in Total, PI = 3 and F(2), which all begin with a number. */
static bool follows_capitalised_name(const parser *p) {
    const token *const before = &p->previous, *const now = &p->current;
    return before->kind == TOKEN_NUMBER && isupper((uint8_t)p->text->text[before->at.start]) &&
           (is_assignment(now->kind) || now->kind == '(' || now->kind == '[' ||
            (now->kind == TOKEN_NAME && now->at.start == before->at.end));
}

/* Mistakes that show in two tokens that touch. A line ends in a newline, so bytes[1] exists. */
static const char *explain_pair(const parser *p, const char *bytes) {
    const token *const before = &p->previous;
    if (before->at.end != p->current.at.start || p->current.kind == TOKEN_NEWLINE)
        return NULL;
    if (before->kind == '*' && bytes[0] == '*')
        return "'**' is an operator only under -x; write a power with '^'";
    if (before->kind == TOKEN_PRODUCT && before->detail == OPERATOR_DIV && bytes[0] == '/')
        return "'//' is no comment, and an operator only under -x; divide with '/', and comment "
               "with '#'";
    if (p->current.kind == TOKEN_STEP && (before->kind == TOKEN_NUMBER || before->kind == ')'))
        return STEP_ADVICE;
    if (before->kind == TOKEN_STEP && (p->current.kind == TOKEN_NUMBER || bytes[0] == '('))
        return STEP_ADVICE;
    if (before->kind == TOKEN_NAME && isupper((uint8_t)bytes[0]))
        return CAPITALS_ADVICE;
    if (before->kind != TOKEN_NUMBER)
        return NULL;
    if (bytes[0] == ',' && isdigit((uint8_t)bytes[1]))
        return "a comma in a number; write a decimal comma as '.', and thousands with '_' or "
               "nothing";
    if (bytes[0] == '!')
        return "'!' is the factorial only under -x; use factorial(n)";
    if (p->current.kind == TOKEN_NAME && !p->options.is_exact &&
        (strncmp(bytes, "deg", 3) == 0 || bytes[0] == 'k' || bytes[0] == 'i'))
        return "a letter after a number; deg and sizes such as 4k need -x, and a product needs '*'";
    if (p->current.kind == TOKEN_NAME && bytes[0] == 'b' && isalpha((uint8_t)bytes[-1]) &&
        p->options.is_exact)
        return "a size in bytes ends with a capital B, as in 4kB";
    if (p->current.kind == TOKEN_NAME && (p->options.is_exact || bytes[0] > 'f'))
        return "a name after a number; a product needs '*'";
    if (p->current.kind == TOKEN_NAME)
        return "a letter after a number; hexadecimal digits are capitals, unless 0x comes first, "
               "and a product needs '*'";
    if (bytes[0] == '(')
        return "a bracket after a number; a product needs '*'";
    return NULL;
}

static bool starts_unit(const char *bytes) {
    return strncmp(bytes, "deg", 3) == 0 ||
           (is_one_of(bytes[0], "kKMGTP") && (is_one_of(bytes[1], "iB") || !is_letter(bytes[1])));
}

/* Tokens that fit in so few places that their misuse is plain. */
static const char *explain_misplaced(const parser *p) {
    const int32_t kind = p->current.kind, before = p->previous.kind;
    if (kind == TOKEN_AUTO)
        return "a function has one 'auto' list, which comes first in its body";
    if (kind == TOKEN_DEFINE && p->is_in_each)
        return "a definition cannot stand in --each; give it with -e before that";
    if (kind == TOKEN_DEFINE && p->brace_count > 0)
        return "a definition cannot stand inside braces; is a '}' missing above it?";
    if (p->options.is_exact && before == TOKEN_NUMBER &&
        starts_unit(p->text->text + p->current.at.start))
        return p->previous.at.end < p->current.at.start
                   ? "a unit follows its number with no space, as in 30deg and 1.5GiB"
                   : "a unit cannot follow this number; multiply, as in 0x10 * 1Ki";
    if (is_assignment(kind) && before == ')' && p->bracket_depth == 0 && p->brace_count == 0)
        return "only a variable can be assigned to; compare with '==', or write a function as in "
               "define f(x) { return x^2 }";
    if (is_assignment(kind) && (before == TOKEN_NUMBER || before == ')'))
        return "only a variable can be assigned to; compare with '=='";
    return NULL;
}

/* bc's own '$' comes after an operand, and has no name or bracket right behind it. */
static bool is_shell_syntax(const parser *p) {
    const token *const dollar = p->current.kind == '$' ? &p->current : &p->previous;
    if (dollar->kind != '$')
        return false;
    const char next = p->text->text[dollar->at.end];
    return isalnum((uint8_t)next) || next == '{' || next == '(' || next == '_';
}

static bool is_operand_due(const parser *p) {
    const int32_t before = p->previous.kind;
    return before == 0 || before == TOKEN_NEWLINE || before == TOKEN_PRINT || is_infix(before) ||
           (before < UINT8_MAX && strchr(";{([,!", before) != NULL);
}

static const char *explain_missing_operand(const parser *p) {
    if (!is_operand_due(p))
        return NULL;
    if (follows_percent(p))
        return PERCENT_ADVICE;
    if (!is_infix(p->current.kind) || is_assignment(p->current.kind))
        return NULL;
    return is_infix(p->previous.kind)
               ? "an operand is missing between two operators; is a shell variable empty?"
               : "an operand is missing before this operator; is a shell variable empty? The last "
                 "result is 'last'";
}

static const char *explain(const parser *p, const char *bytes, size_t length) {
    if (bytes[0] == '\0')
        return "a NUL byte; this is binary data or UTF-16, so save it as UTF-8 text";
    const bool ends_field =
        p->previous.kind == TOKEN_FIELD && p->previous.at.end == p->current.at.start;
    if (ends_field && (is_letter(bytes[0]) || bytes[0] == '_'))
        return "a name that starts with a digit takes an underscore first, as in $_2024_sales";
    if (ends_field && p->current.kind == TOKEN_ILLEGAL && (uint8_t)bytes[0] > 0xC2 &&
        (uint8_t)bytes[0] < 0xE2)
        return "a name is ASCII; write _ for other letters, as in $gr_e for Gr\u00F6\u00DFe";
    const bool is_stray = p->current.kind == TOKEN_ILLEGAL || p->current.kind == '&';
    for (size_t i = 0; is_stray && i < sizeof stray_characters / sizeof *stray_characters; i++)
        if (is_among(stray_characters[i].spellings, bytes, length))
            return stray_characters[i].advice;
    if (p->previous.kind == TOKEN_FIELD &&
        (is_assignment(p->current.kind) || p->current.kind == TOKEN_UPDATE ||
         p->current.kind == TOKEN_LOOSE_UPDATE))
        return "a field cannot be assigned to; compare with '=='";
    if (follows_capitalised_name(p))
        return CAPITALS_ADVICE;
    if (is_shell_syntax(p))
        return "the shell did not expand this; put the program in double quotes, or pass the value "
               "with -D name=value";
    const char *advice = explain_pair(p, bytes);
    if (advice == NULL)
        advice = explain_misplaced(p);
    return advice == NULL ? explain_missing_operand(p) : advice;
}

/* A string that lacks its end closes at the start of the next one, whose text is then code. */
static bool follows_runaway_string(const parser *p) {
    const span at = p->previous.at;
    return p->previous.kind == TOKEN_STRING &&
           memchr(p->text->text + at.start, '\n', at.end - at.start) != NULL;
}

void parser_unexpected(parser *p, const char *expected) {
    if (follows_runaway_string(p)) {
        parser_error(p, p->previous.at,
                     "this string runs on into a later line, where nothing fits; is its closing "
                     "'\"' missing?");
        return;
    }
    const span at = p->current.at;
    const char *const bytes = p->text->text + at.start;
    const size_t length = at.end - at.start;
    const char *const advice = explain(p, bytes, length);
    char message[200];
    if (advice != NULL)
        snprintf(message, sizeof message, "%s", advice);
    else if (p->current.kind == TOKEN_ILLEGAL && length == 1 && !isprint((uint8_t)bytes[0]))
        snprintf(message, sizeof message, "illegal byte 0x%02X outside a string or comment%s",
                 (uint8_t)bytes[0], isascii(bytes[0]) ? "" : "; bc's signs are ASCII");
    else if (p->current.kind == TOKEN_ILLEGAL)
        snprintf(message, sizeof message, "illegal character '%.*s'", (int)length, bytes);
    else if (p->current.kind == TOKEN_NEWLINE)
        snprintf(message, sizeof message, "syntax error: expected %s before the end of the line",
                 expected);
    else
        snprintf(message, sizeof message, "syntax error: expected %s before '%.*s%s'", expected,
                 (int)(length < LONGEST_QUOTED ? length : LONGEST_QUOTED), bytes,
                 length > LONGEST_QUOTED ? "..." : "");
    parser_error(p, at, message);
}
