#include "cli/prompt/history.h"

#include "base/memory.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* After <stdio.h>, which it needs but does not include. */
#include <readline/history.h>

char *history_path(void) {
    const char *const state = getenv("XDG_STATE_HOME");
    const bool has_state = state != NULL && state[0] == '/';
    const char *const root = has_state ? state : getenv("HOME");
    if (root == NULL || root[0] == '\0')
        return NULL;
    const char *const rest = has_state ? "/dotbc/history" : "/.local/state/dotbc/history";
    const size_t bytes = strlen(root) + strlen(rest) + 1;
    char *const path = mem_alloc(bytes);
    if (path != NULL)
        snprintf(path, bytes, "%s%s", root, rest);
    return path;
}

static void unescape(char *line) {
    char *to = line;
    for (const char *from = line; *from != '\0' && *from != '\n'; from++) {
        const bool is_escape = from[0] == '\\' && (from[1] == 'n' || from[1] == '\\');
        from += is_escape;
        *to++ = is_escape && *from == 'n' ? '\n' : *from;
    }
    *to = '\0';
}

void history_remember(const char *entry) {
    const HIST_ENTRY *const previous = history_get(history_base + history_length - 1);
    if (previous == NULL || strcmp(previous->line, entry) != 0)
        add_history(entry);
}

void history_load(const char *path) {
    FILE *const file = fopen(path, "r");
    if (file == NULL)
        return;
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, file) > 0) {
        unescape(line);
        if (line[0] != '\0')
            history_remember(line);
    }
    free(line);
    fclose(file);
}

static int open_for_appending(char *path) {
    const int flags = O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC;
    const int descriptor = open(path, flags, S_IRUSR | S_IWUSR);
    if (descriptor >= 0)
        return descriptor;
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
    return open(path, flags, S_IRUSR | S_IWUSR);
}

/* After a full disk or an editor, the next entry must not run into the last. */
static bool ends_mid_line(int descriptor) {
    const off_t size = lseek(descriptor, 0, SEEK_END);
    char last;
    return size > 0 && pread(descriptor, &last, 1, size - 1) == 1 && last != '\n';
}

bool history_save(char *path, text entry) {
    char *const line = mem_alloc(2 * entry.length + 2);
    const int descriptor = line != NULL ? open_for_appending(path) : -1;
    bool saved = descriptor >= 0;
    if (saved) {
        size_t length = 0;
        if (ends_mid_line(descriptor))
            line[length++] = '\n';
        for (const char *c = entry.bytes; c < entry.bytes + entry.length; c++) {
            if (*c == '\n' || *c == '\\')
                line[length++] = '\\';
            line[length++] = *c == '\n' ? 'n' : *c;
        }
        line[length++] = '\n';
        saved = write(descriptor, line, length) == (ssize_t)length;
        close(descriptor);
    }
    mem_free(line);
    return saved;
}
