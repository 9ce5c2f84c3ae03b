#include "cli/environment.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SHORTEST_LINE = 3 };

/* Splits in place. With `quoting`, tabs separate too, and quotes hold a word together. */
static int split(char **words, char *text, bool quoting) {
    const char *const blanks = quoting ? " \t\n" : " ";
    int count = 0;
    for (char *from = text; *(from += strspn(from, blanks)) != '\0';) {
        char *to = words[count++] = from;
        for (char quote = '\0'; *from != '\0' && (quote != '\0' || !strchr(blanks, *from));
             from++) {
            if (quote != '\0' && *from == quote)
                quote = '\0';
            else if (quote == '\0' && quoting && (*from == '"' || *from == '\''))
                quote = *from;
            else
                *to++ = *from;
        }
        from += *from != '\0';
        *to = '\0';
    }
    words[count] = NULL;
    return count;
}

/* GNU bc takes a quote or a tab as part of a file's name, and fails if there is no such file. */
static bool suits_gnu(char *const *words) {
    for (; *words != NULL; words++)
        if (strpbrk(*words, "\"'\t\n") != NULL && access(*words, F_OK) != 0)
            return false;
    return true;
}

char **split_arguments(const char *words, int *count) {
    const size_t bytes = strlen(words) + 1, most = bytes / 2 + 2;
    char **const vector = mem_alloc(most * sizeof *vector + bytes);
    if (vector == NULL)
        return NULL;
    char *const text = (char *)(vector + most);
    vector[0] = "BC_ENV_ARGS";
    *count = 1 + split(vector + 1, memcpy(text, words, bytes), false);
    if (!suits_gnu(vector + 1))
        *count = 1 + split(vector + 1, memcpy(text, words, bytes), true);
    return vector;
}

bool environment_flag(const char *name, bool if_unset) {
    const char *const setting = getenv(name);
    return setting != NULL ? strtol(setting, NULL, 10) != 0 : if_unset;
}

uint32_t environment_line_length(uint32_t if_unset) {
    const char *const setting = getenv("BC_LINE_LENGTH");
    const int64_t length = setting != NULL ? strtoll(setting, NULL, 10) : if_unset;
    if (length != 0 && length < SHORTEST_LINE)
        return if_unset;
    return length < INT32_MAX ? (uint32_t)length : INT32_MAX;
}
