/* -D NAME=VALUE, whose value is data and never program text. */
#include "session/session.h"

#include "base/memory.h"
#include "runtime/arithmetic.h"

#include <ctype.h>
#include <string.h>

static bool is_reserved(const session *s, text name) {
    const char *word;
    bool is_posix, is_keyword = false;
    for (size_t i = 0; !is_keyword && (word = parser_keyword(i, &is_posix)) != NULL; i++)
        is_keyword = text_is(name, word);
    for (size_t i = 0; is_keyword && i < s->syntax.plain_name_count; i++)
        is_keyword = strcmp(s->syntax.plain_names[i], word) != 0;
    return is_keyword;
}

static bool check_name(session *s, text name) {
    fault *const f = &s->ar->fault;
    if (name.bytes[name.length] != '=')
        return fault_raise(f, "-D takes NAME=VALUE, not '%.100s'", name.bytes);
    if (!islower((uint8_t)name.bytes[0]) ||
        strspn(name.bytes, "abcdefghijklmnopqrstuvwxyz0123456789_") != name.length)
        return fault_raise(f,
                           "-D %.100s: a name is a small letter, then small letters, digits or '_'",
                           name.bytes);
    return !is_reserved(s, name) ||
           fault_raise(f,
                       "-D %.100s: that name is a keyword; -S, -I and -O set scale and the bases",
                       name.bytes);
}

static bool store(session *s, text name, text datum) {
    value *const variable = program_variable(&s->program, name);
    datum_kind kind;
    if (variable == NULL)
        return fault_no_memory(&s->ar->fault);
    if (!datum_read(s->ar, &variable->number, &kind, datum, MARKS_NO_COMMAS))
        return false;
    if (kind == DATUM_NUMBER)
        return value_adopt(&s->vm.rt, variable);
    if (kind == DATUM_EMPTY)
        return fault_raise(&s->ar->fault, "-D %.100s: the value is empty", name.bytes);
    return fault_raise(&s->ar->fault, "-D %s: '%s' is not a number%s", excerpt_of(name).text,
                       excerpt_of(datum).text, datum_advice(datum, MARKS_NO_COMMAS));
}

/* A long number that bc has printed has a backslash at the end of each line. */
static bool store_unwrapped(session *s, text name, const char *datum) {
    char *const joined = mem_alloc(strlen(datum) + 1);
    if (joined == NULL)
        return fault_no_memory(&s->ar->fault);
    size_t length = 0;
    for (const char *at = datum; *at != '\0'; at++) {
        if (at[0] == '\\' && at[1] == '\n')
            at++;
        else
            joined[length++] = *at;
    }
    const bool ok = store(s, name, (text){joined, length});
    mem_free(joined);
    return ok;
}

void session_set(session *s, const char *assignment) {
    const text name = {assignment, strcspn(assignment, "=")};
    if (!s->is_over &&
        !(check_name(s, name) && store_unwrapped(s, name, assignment + name.length + 1)))
        session_give_up(s);
}
