#include "cli/prompt/help.h"

#include "base/platform.h"
#include "cli/prompt/example.h"
#include "cli/prompt/lessons.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { WIDEST = 79, INDENT = 2, LABEL_WIDTH = 20 };

/* A search describes so many finds, and only names the rest. */
enum { MOST_DESCRIBED = 10 };

enum { SHORTEST_STEM = 3 };

const char *help_topic_name(size_t index) {
    size_t lessons = 0;
    while (lesson_at(lessons, false) != NULL)
        lessons++;
    if (index < lessons)
        return lesson_at(index, false)->name;
    const builtin_topic *const topic = builtin_topic_at(index - lessons);
    return topic != NULL ? topic->name : NULL;
}

static size_t page_width(void) {
    const size_t columns = platform_terminal_size().columns - 1;
    return columns < WIDEST ? columns : WIDEST;
}

/* Puts a word of a paragraph. */
static void flow(size_t *column, const char *word, size_t length) {
    if (*column > 0 && *column + 1 + length > page_width()) {
        putchar('\n');
        *column = 0;
    }
    *column += (size_t)printf("%*s%.*s", *column == 0 ? INDENT : 1, "", (int)length, word);
}

typedef struct label {
    char text[80];
} label;

static label call_of(const builtin *b) {
    label call;
    snprintf(call.text, sizeof call.text, "%s(%s) ", b->name, b->parameters);
    return call;
}

typedef struct description {
    char text[400];
} description;

/* What stands in braces holds only in bc mode. */
static description meaning_of(const builtin *b, bool is_exact) {
    description d = {""};
    size_t length = 0;
    for (const char *at = b->meaning; *at != '\0' && length + 1 < sizeof d.text; at++) {
        if (*at == '{' && is_exact)
            at = strchr(at, '}');
        else if (*at != '{' && *at != '}')
            d.text[length++] = *at;
    }
    return d;
}

/* ---- Pages ---- */

static void show_function(const session *s, const builtin *b) {
    printf("%s(%s)\n", b->name, b->parameters);
    const description meaning = meaning_of(b, s->program.is_exact);
    size_t column = 0;
    for (const char *word = meaning.text; *word != '\0'; word += strspn(word, " ")) {
        flow(&column, word, strcspn(word, " "));
        word += strcspn(word, " ");
    }
    putchar('\n');
    if (program_builtin(&s->program, b) == NULL)
        puts("  It needs the option -l.");
    example_show(s, b);
}

static void show_topic(const builtin_topic *topic) {
    printf("%s\n", topic->title);
    size_t column = 0;
    for (const builtin *b = topic->functions; b < topic->functions + topic->count; b++) {
        const label call = call_of(b);
        flow(&column, call.text, strlen(call.text));
    }
    putchar('\n');
}

static void show_index(bool is_exact) {
    fputs(lesson_opening(is_exact), stdout);
    puts("Type help WORD or ?WORD for a function, to search, or for one of these topics:");
    const lesson *l;
    for (size_t i = 0; (l = lesson_at(i, is_exact)) != NULL; i++)
        printf("  %-12s %s\n", l->name, l->title);
    puts("These topics list the built-in functions:");
    size_t column = 0;
    const builtin_topic *topic;
    for (size_t i = 0; (topic = builtin_topic_at(i)) != NULL; i++)
        flow(&column, topic->name, strlen(topic->name));
    putchar('\n');
}

static bool show_subject(const session *s, const char *name) {
    char keyword[sizeof(label) + 2];
    snprintf(keyword, sizeof keyword, " %s ", name);
    bool found = false;
    const lesson *l;
    for (size_t i = 0; !found && (l = lesson_at(i, s->program.is_exact)) != NULL; i++) {
        found = strcmp(l->name, name) == 0 || strstr(l->keywords, keyword) != NULL;
        if (found)
            fputs(l->body, stdout);
    }
    const builtin_topic *topic;
    for (size_t i = 0; (topic = builtin_topic_at(i)) != NULL; i++) {
        if (strcmp(topic->name, name) == 0) {
            show_topic(topic);
            found = true;
        }
    }
    const builtin *const b = builtin_find(name);
    if (b != NULL)
        show_function(s, b);
    return found || b != NULL;
}

/* ---- Searching ---- */

typedef struct search {
    const char *words;
    size_t finds, column;
} search;

/* Whether a word of the prose begins with what is wanted, in any case. */
static bool mentions(const char *prose, text wanted) {
    for (const char *at = prose; *at != '\0'; at++)
        if ((at == prose || !isalpha((uint8_t)at[-1])) &&
            strncasecmp(at, wanted.bytes, wanted.length) == 0)
            return true;
    return false;
}

/* One line, which ends at a word if the summary is too long. */
static void list_find(search *s, const char *name, const char *shown, const char *summary) {
    if (s->finds++ >= MOST_DESCRIBED) {
        if (s->column == 0)
            flow(&s->column, "Also:", strlen("Also:"));
        flow(&s->column, name, strlen(name));
        return;
    }
    const size_t used = (size_t)printf("%*s%-*s", INDENT, "", LABEL_WIDTH, shown);
    const size_t room = page_width() > used + 4 ? page_width() - used : 4;
    size_t length = strlen(summary);
    if (length > room)
        for (length = room - strlen(" ..."); length > 0 && summary[length] != ' ';)
            length--;
    printf("%.*s%s\n", (int)length, summary, summary[length] != '\0' ? " ..." : "");
}

/* `prime` finds nextprime, and `minimum` finds min. */
static bool is_like_name(text word, const char *name) {
    for (const char *at = name; *at != '\0'; at++)
        if (strncmp(at, word.bytes, word.length) == 0)
            return true;
    return strlen(name) >= SHORTEST_STEM && text_starts_with(word, name);
}

/* Whether each word of the search is like the function's name, or is in one of the two texts. */
static bool fits(const search *s, const char *name, const char *prose, const char *more) {
    for (const char *at = s->words; *at != '\0'; at += strspn(at, " ")) {
        text word = {at, strcspn(at, " ")};
        at = text_end(word);
        if (word.length > 4 && at[-1] == 's')
            word.length--; /* a plural finds its singular */
        if (!is_like_name(word, name) && !mentions(prose, word) && !mentions(more, word))
            return false;
    }
    return true;
}

static void list_page(search *s, const char *name, const char *title, const char *body) {
    label request;
    snprintf(request.text, sizeof request.text, "help %s ", name);
    if (fits(s, "", name, title) || fits(s, "", title, body))
        list_find(s, name, request.text, title);
}

static bool show_finds(const char *words, bool is_exact) {
    search s = {words, 0, 0};
    const lesson *l;
    for (size_t i = 0; (l = lesson_at(i, is_exact)) != NULL; i++)
        list_page(&s, l->name, l->title, l->body);
    const builtin_topic *topic;
    for (size_t i = 0; (topic = builtin_topic_at(i)) != NULL; i++) {
        list_page(&s, topic->name, topic->title, "");
        for (const builtin *b = topic->functions; b < topic->functions + topic->count; b++) {
            const description meaning = meaning_of(b, is_exact);
            if (fits(&s, b->name, meaning.text, ""))
                list_find(&s, b->name, call_of(b).text, meaning.text);
        }
    }
    if (s.column > 0)
        putchar('\n');
    return s.finds > 0;
}

void help_show(const session *s, text subject) {
    char name[40];
    snprintf(name, sizeof name, "%.*s", (int)subject.length, subject.bytes);
    for (char *letter = name; *letter != '\0'; letter++)
        *letter = (char)tolower((uint8_t)*letter);
    const symbol *const own = symbols_find(&s->program.symbols, subject);
    if (subject.length == 0)
        show_index(s->program.is_exact);
    else if (own != NULL && own->function != NULL)
        printf("%s() is a function of your own; show %s prints it.\n", own->name, own->name);
    else if (!show_subject(s, name) && !show_finds(name, s->program.is_exact))
        printf("There is no help for '%.*s'. Type help for the topics.\n", (int)subject.length,
               subject.bytes);
}
