/* Passes tokens from the scanner to the grammar, and finds the end of a unit that the grammar has
 * given up: the first newline outside braces. */
#include "parser/grammar.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>

enum { GRAMMAR_ACCEPTED = 0, GRAMMAR_EXHAUSTED = 2 };

parser *parser_new(source *text, const parser_options *options) {
    parser *const p = mem_zeroed(1, sizeof *p);
    if (p == NULL)
        return NULL;
    p->text = text;
    p->options = *options;
    p->scanner.options = &p->options;
    p->grammar = yypstate_new();
    if (p->grammar != NULL)
        return p;
    mem_free(p);
    return NULL;
}

void parser_free(parser *p) {
    if (p == NULL)
        return;
    yypstate_delete(p->grammar);
    arena_free(&p->nodes);
    mem_free(p->scanner.copy);
    mem_free(p);
}

void parser_error(parser *p, span at, const char *cause) {
    if (!p->spoiled)
        p->options.error(p->options.listener, at, cause);
    p->spoiled = true;
}

void parser_extension(parser *p, span at, const char *feature) {
    if (p->options.extension != NULL && !p->spoiled)
        p->spoiled = !p->options.extension(p->options.listener, at, feature);
}

static int push(parser *p, int32_t kind) {
    static const YYSTYPE no_detail;
    const YYSTYPE value = {.detail = p->current.detail};
    return yypush_parse(p->grammar, kind, value.detail != 0 ? &value : &no_detail, &p->current.at,
                        p);
}

/* Drops the unit. The grammar forgets it on being told that an error has been reported. */
static void give_up(parser *p) {
    if (!p->skipping)
        push(p, TOKEN_YYerror);
    p->spoiled = p->skipping = true;
}

static void refuse(parser *p, span at, const char *cause) {
    parser_error(p, at, cause);
    give_up(p);
}

static parse_outcome end_unit(parser *p) {
    const bool spoiled = p->spoiled;
    p->mid_unit = p->spoiled = p->skipping = p->follows_stream = p->out_of_memory = false;
    p->may_repeat = p->scanner.has_seen_ibase = false;
    p->brace_count = p->bracket_depth = 0;
    p->previous = (token){0};
    return spoiled ? PARSE_DROPPED : PARSE_UNIT;
}

void parser_set_in_each(parser *p, bool is_in_each) {
    p->is_in_each = is_in_each;
    p->may_repeat |= is_in_each;
}

bool parser_is_mid_unit(const parser *p) {
    return p->mid_unit || p->scanner.state != SCAN_CODE || p->scanner.position < p->text->length;
}

void parser_abandon(parser *p) {
    if (p->mid_unit)
        give_up(p);
    end_unit(p);
    p->scanner.state = SCAN_CODE;
    p->scanner.position = p->scanner.end = p->text->length;
}

bool parser_add_line(parser *p, const char *file, size_t number, const char *bytes, size_t length) {
    if (!parser_is_mid_unit(p)) {
        source_forget(p->text);
        p->scanner.position = p->scanner.end = p->text->length;
    }
    return source_append(p->text, file, number, bytes, length);
}

void parser_end_file(parser *p, bool more_follows) {
    p->ending = more_follows ? FILE_ENDED : INPUT_ENDED;
}

/* A number may go on after a backslash and newline, and is scanned only when it is whole. */
static bool may_continue_number(const parser *p) {
    const size_t waiting = p->text->length - p->scanner.position;
    const char *const end = p->text->text + p->text->length;
    return waiting >= 3 && end[-2] == '\\' &&
           (isdigit((uint8_t)end[-3]) || isupper((uint8_t)end[-3]) || end[-3] == '.' ||
            end[-3] == '\n');
}

/* False at the end of the stretch. */
static inline bool scan_token(parser *p) {
    if (!scanner_next(&p->scanner, &p->current))
        return false;
    if (p->current.kind == TOKEN_NAME)
        classify_name(p, &p->current);
    return true;
}

static bool next_token(parser *p) {
    scanner *const s = &p->scanner;
    while (!scan_token(p)) {
        if (s->position == p->text->length || (p->ending == FILE_GOES_ON && may_continue_number(p)))
            return false;
        const bool too_long = p->text->length - s->position > MAX_LINE_BYTES;
        if (too_long || !scanner_start(s, p->text, p->text->length)) {
            p->options.error(p->options.listener, (span){s->position, s->position},
                             too_long ? LINE_TOO_LONG : "out of memory");
            parser_abandon(p);
        }
    }
    return true;
}

static void track_token(parser *p) {
    switch (p->current.kind) {
    case '{':
        if (p->brace_count <= (p->is_in_each ? 1 : 0))
            p->outer_brace = p->current.at;
        p->brace_count++;
        break;
    case '}':
        if (p->is_in_each && p->brace_count == 1)
            refuse(p, p->current.at, "this '}' closes nothing");
        p->brace_count -= p->brace_count > 0;
        break;
    case '(':
    case '[':
        p->bracket_depth++;
        break;
    case ')':
    case ']':
        p->bracket_depth -= p->bracket_depth > 0;
        break;
    case TOKEN_DEFINE:
    case TOKEN_FOR:
    case TOKEN_WHILE:
        p->may_repeat = true;
        return;
    case TOKEN_SETTING:
        p->scanner.has_seen_ibase |= p->current.detail == SETTING_IBASE;
        return;
    case '+':
        check_unary_plus(p);
        return;
    case '-':
        check_unary_minus(p);
        return;
    default:
        return;
    }
    if (p->brace_count + p->bracket_depth > MAX_NESTING)
        refuse(p, p->current.at, TOO_DEEP);
}

/* True if the token ends a unit. */
static bool offer_token(parser *p) {
    const token *const t = &p->current;
    if (t->kind == TOKEN_STRING &&
        memchr(p->text->text + t->at.start, '\0', t->at.end - t->at.start) != NULL)
        parser_error(p, t->at, "a NUL byte in a string; save the text as UTF-8");

    int status = p->follows_stream && starts_stream_list(p) ? push(p, TOKEN_STREAM) : YYPUSH_MORE;
    if (status == YYPUSH_MORE)
        status = push(p, t->kind);
    if (UNLIKELY(p->is_in_long) && status == YYPUSH_MORE)
        skip_plain_terms(p);
    p->is_in_long = false;
    p->follows_stream = is_leading_stream(p);
    p->previous = *t;
    p->skipping = status != YYPUSH_MORE && status != GRAMMAR_ACCEPTED;
    if (p->out_of_memory)
        parser_error(p, t->at, "out of memory");
    if (status == GRAMMAR_EXHAUSTED)
        parser_error(p, t->at, TOO_DEEP);
    if (p->out_of_memory && status == YYPUSH_MORE)
        give_up(p);
    return status == GRAMMAR_ACCEPTED;
}

/* Inside braces `quit` is legal, but not being indented it was meant to follow them. */
static void warn_of_early_quit(const parser *p) {
    const size_t start = p->current.at.start;
    if (p->brace_count > 0 && p->text->text[start - 1] == '\n')
        p->options.warning(
            p->options.listener, p->outer_brace,
            "this brace is still open at 'quit', so what it holds never runs; is a '}' missing?");
}

/* If a file's lines end in carriage returns alone, its first # comment takes in all the rest. */
static void warn_of_hidden_lines(const parser *p) {
    const char *const text = p->text->text;
    const span comment = p->current.at;
    for (size_t i = comment.start; i + 1 < comment.end; i++) {
        if (text[i] == '\r' && text[i + 1] != '\r') {
            p->options.warning(p->options.listener, (span){i, i + 1},
                               "a carriage return does not end this comment, so what follows "
                               "never runs; save the text with LF or CRLF line ends");
            return;
        }
    }
}

static parse_outcome take_token(parser *p) {
    const int32_t kind = p->current.kind;
    if (!p->mid_unit) {
        p->mid_unit = true;
        p->unit_start = p->current.at;
        arena_reset(&p->nodes);
    }
    const char *const feature = p->options.extension != NULL ? extension_in(p, &p->current) : NULL;
    if (feature != NULL)
        parser_extension(p, p->current.at, feature);
    if (kind == TOKEN_HASH_COMMENT) {
        warn_of_hidden_lines(p);
        return PARSE_NEEDS_LINE;
    }

    track_token(p);
    if ((!p->skipping && offer_token(p)) ||
        (p->skipping && kind == TOKEN_NEWLINE && p->brace_count == 0))
        return end_unit(p);
    switch (kind) {
    case TOKEN_QUIT:
        if (p->is_in_each) {
            refuse(p, p->current.at, "'quit' would act before any row is read; use break or halt");
            return PARSE_NEEDS_LINE;
        }
        warn_of_early_quit(p);
        return PARSE_QUIT;
    case TOKEN_LIMITS:
        return p->skipping ? PARSE_NEEDS_LINE : PARSE_LIMITS;
    case TOKEN_WARRANTY:
        return p->skipping ? PARSE_NEEDS_LINE : PARSE_WARRANTY;
    default:
        if (!is_wide_text(p))
            return PARSE_NEEDS_LINE;
        parser_abandon(p);
        return PARSE_NOT_TEXT;
    }
}

/* As in GNU bc, an open comment ends the run, the text after an open string's quote is read as
 * code, and an open statement goes on in the next file. */
static parse_outcome end_file(parser *p) {
    scanner *const s = &p->scanner;
    const span opening = {s->opened_at, s->opened_at + 1};
    if (s->state == SCAN_COMMENT) {
        p->options.error(p->options.listener, opening, "this comment is never closed; add '*/'");
        return PARSE_QUIT;
    }
    if (s->state == SCAN_STRING) {
        refuse(p, opening, "this string is never closed; add '\"'");
        p->mid_unit = true;
        s->state = SCAN_CODE;
        s->position = s->end = opening.end;
        return PARSE_DROPPED;
    }
    const bool is_cut_short = p->mid_unit && p->ending == INPUT_ENDED;
    p->ending = FILE_GOES_ON;
    if (!is_cut_short)
        return PARSE_NEEDS_LINE;
    if (p->brace_count > 0)
        p->options.error(p->options.listener, p->outer_brace,
                         "this brace is never closed; add '}'");
    else
        parser_error(p, p->unit_start, "the input ends in the middle of this statement");
    parser_abandon(p);
    return PARSE_DROPPED;
}

parse_outcome parser_next(parser *p, const node **unit) {
    const bool is_between_lines =
        !p->mid_unit && p->scanner.state == SCAN_CODE && p->scanner.position == p->scanner.end;
    if (is_between_lines && p->options.extension == NULL && read_plain_line(p)) {
        *unit = p->unit;
        return PARSE_UNIT;
    }
    while (next_token(p)) {
        const parse_outcome outcome = take_token(p);
        *unit = p->unit;
        if (outcome != PARSE_NEEDS_LINE)
            return outcome;
    }
    return p->ending == FILE_GOES_ON ? PARSE_NEEDS_LINE : end_file(p);
}

/* ---- The rest of a long expression, whose syntax has been checked once already ---- */

bool parser_start_rest(parser *p, span rest) {
    p->scanner.position = rest.start;
    return scanner_start(&p->scanner, p->text, rest.end + 1) && scan_token(p);
}

const node *parser_next_part(parser *p, bool *is_last) {
    arena_reset(&p->nodes);
    p->part = NULL;
    *is_last = false;
    const node *const plain = read_plain_terms(p);
    if (plain != NULL || p->out_of_memory)
        return p->out_of_memory ? NULL : plain;
    p->previous = (token){.kind = TOKEN_SO_FAR};
    int status = push(p, TOKEN_SO_FAR);
    while (status == YYPUSH_MORE) {
        status = push(p, p->current.kind);
        if (status != YYPUSH_MORE || p->part != NULL || p->out_of_memory)
            break;
        p->previous = p->current;
        do
            scan_token(p);
        while (p->current.kind == TOKEN_HASH_COMMENT);
    }
    /* The token that has shown a part to be complete is offered again, to begin the next. */
    *is_last = status == GRAMMAR_ACCEPTED;
    if (status == YYPUSH_MORE)
        push(p, TOKEN_YYerror);
    if (p->out_of_memory)
        return NULL;
    return *is_last ? p->unit->child[0] : p->part;
}
