#include "cli/prompt/help.h"

#include "base/platform.h"

#include <string.h>

#define BLANKS " \t"
#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
#define INFIX_MARKS "+-*/%^@<>=!"

enum { WIDEST = 79, INDENT = 2 };

/* The language itself. Functions are described by the table that registers them. */
static const struct lesson {
    const char *name, *title;
    const char *keywords; /* that lead here too, each between spaces */
    const char *body;
} lessons[] = {
    {"numbers", "Decimal places and number bases", " scale ibase obase last seed ",
     "scale        places kept by / and by functions: scale=5; 2/3 is .66666\n"
     "             Digits beyond it are cut, not rounded; see round(x, n).\n"
     "ibase obase  bases of input and output: obase=16; 255 is FF\n"
     "             Digits above 9 are capitals, and a lone A is always ten.\n"
     "last or .    the number last printed\n"
     "seed         the state of the random functions; set it to repeat a run\n"
     "1.5e-3  1_000_000  0xff  0b1011  0o17   are numbers too\n"},
    {"operators", "Arithmetic, comparison and assignment, tightest first",
     " ++ -- $ @ ^ * / % + - << >> = += -= *= /= %= ^= == != < <= > >= ! && || ",
     "++ --            add or subtract 1\n"
     "x$               integer part\n"
     "-x               sign: -2^2 is 4\n"
     "x@n              cut or pad to n places\n"
     "^                integer power; pow(x, y) takes any exponent\n"
     "* / %            / and % work to `scale` places; mod(a, b) does not\n"
     "+ -\n"
     "<< >>            multiply or divide by a power of ten\n"
     "= += -= *= ...   assignment, which prints nothing\n"
     "== != < <= > >=  give 1 or 0\n"
     "!  &&  ||        not, and, or\n"},
    {"statements", "Conditions, loops and printing",
     " if else while for break continue print stream halt quit limits warranty ",
     "if (x < 0) x = -x else x += 1\n"
     "while (n > 1) { n /= 2; steps += 1 }\n"
     "for (i = 1; i <= 3; i++) i^2      with break and continue\n"
     "print \"x is \", x, \"\\n\"            stream writes numbers as bytes\n"
     "quit                              leaves at once; halt, when it is reached\n"
     "limits, warranty                  print those\n"},
    {"functions", "Defining your own, and arrays", " define return auto void ",
     "define hypot(a, b) {\n"
     "    auto sum                      local to this call and those it makes\n"
     "    sum = a^2 + b^2\n"
     "    return sqrt(sum)\n"
     "}\n"
     "define void show(x) { print x, \"\\n\" }    has no value\n"
     "v[0] = 5                          arrays need no declaration\n"
     "define f(v[], *w[]) { ... }       v is a copy, w the caller's own\n"},
    {"keys", "Editing and history", " history help ",
     "Up, Down   earlier entries        Ctrl-R   search them\n"
     "Tab        complete a name        Ctrl-C   stop; variables stay\n"
     "Ctrl-D     leave                  history=N  recall only N entries\n"},
};

enum { LESSON_COUNT = sizeof lessons / sizeof *lessons };

const char *help_topic_name(size_t index) {
    if (index < LESSON_COUNT)
        return lessons[index].name;
    const builtin_topic *const topic = builtin_topic_at(index - LESSON_COUNT);
    return topic != NULL ? topic->name : NULL;
}

/* No program has a `?`, but `help(1)`, `help = 2` and `help++` are the program's business. */
static size_t subject_length(const char *subject, bool follows_mark) {
    if (follows_mark)
        return strcspn(subject, BLANKS "(\n");
    return strspn(subject, INFIX_MARKS) == 1 ? 1 : strspn(subject, NAME_LETTERS);
}

text help_request(const char *line) {
    line += strspn(line, BLANKS);
    const size_t word = line[0] == '?' ? 1 : strspn(line, NAME_LETTERS);
    if (line[0] != '?' && (word != strlen("help") || strncmp(line, "help", word) != 0))
        return (text){NULL, 0};
    const char *const subject = line + word + strspn(line + word, BLANKS);
    const size_t length = subject_length(subject, line[0] == '?');
    const char *const rest =
        subject + length + strspn(subject + length, length > 0 ? BLANKS "()\n" : "\n");
    return (text){*rest == '\0' ? subject : NULL, length};
}

/* Puts a word of a paragraph. */
static void flow(size_t *column, const char *word, size_t length) {
    const size_t columns = platform_terminal_size().columns - 1;
    if (*column > 0 && *column + 1 + length > (columns < WIDEST ? columns : WIDEST)) {
        putchar('\n');
        *column = 0;
    }
    *column += (size_t)printf("%*s%.*s", *column == 0 ? INDENT : 1, "", (int)length, word);
}

static void show_function(const program *p, const builtin *b) {
    printf("%s(%s)\n", b->name, b->parameters);
    size_t column = 0;
    for (const char *word = b->meaning; *word != '\0'; word += strspn(word, " ")) {
        flow(&column, word, strcspn(word, " "));
        word += strcspn(word, " ");
    }
    if (program_builtin(p, b) == NULL)
        printf("\n  It needs the option -l.");
    printf("\n  Example%s: %s\n", p->has_mathlib ? "" : ", with -l", b->example);
    for (const char *line = b->answer; line != NULL;) {
        const int length = (int)strcspn(line, "\n");
        printf("    %.*s\n", length, line);
        line = line[length] != '\0' ? line + length + 1 : NULL;
    }
}

static void show_topic(const builtin_topic *topic) {
    printf("%s\n", topic->title);
    size_t column = 0;
    for (const builtin *b = topic->functions; b < topic->functions + topic->count; b++) {
        char call[80];
        snprintf(call, sizeof call, "%s(%s) ", b->name, b->parameters);
        flow(&column, call, strlen(call));
    }
    putchar('\n');
}

static void show_topics(void) {
    puts("Type an expression, such as 2^100 or sqrt(2), and press Enter.\n"
         "Type help NAME or ?NAME for a function, or for one of these topics:");
    const char *name;
    for (size_t i = 0; (name = help_topic_name(i)) != NULL; i++)
        printf("  %-12s %s\n", name,
               i < LESSON_COUNT ? lessons[i].title : builtin_topic_at(i - LESSON_COUNT)->title);
}

static bool show_subject(const program *p, const char *name) {
    char keyword[48];
    snprintf(keyword, sizeof keyword, " %s ", name);
    bool found = false;
    for (const struct lesson *l = lessons; l < lessons + LESSON_COUNT; l++) {
        if (strcmp(l->name, name) == 0 || strstr(l->keywords, keyword) != NULL) {
            fputs(l->body, stdout);
            found = true;
        }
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
        show_function(p, b);
    return found || b != NULL;
}

void help_show(const program *p, text subject) {
    char name[40];
    snprintf(name, sizeof name, "%.*s", (int)subject.length, subject.bytes);
    const symbol *const own = symbols_find(&p->symbols, subject);
    if (subject.length == 0)
        show_topics();
    else if (own != NULL && own->function != NULL)
        printf("%s() is a function of your own, with %zu parameter%s.\n", name,
               own->function->parameter_count, own->function->parameter_count == 1 ? "" : "s");
    else if (!show_subject(p, name))
        printf("There is no help for '%s'. Type help for the topics.\n", name);
}
