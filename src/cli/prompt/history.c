#include "cli/prompt/history.h"

#include "base/complain.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* After <stdio.h>, which it needs but does not include. */
#include <readline/history.h>

/* NULL if there is no home or no memory. */
static char *find_path(void) {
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

static void remember(const char *entry) {
    const HIST_ENTRY *const previous = history_get(history_base + history_length - 1);
    if (previous == NULL || strcmp(previous->line, entry) != 0)
        add_history(entry);
}

void history_open(history_file *h) {
    h->path = find_path();
    struct stat kind; /* a device may never end */
    const bool is_file = h->path != NULL && stat(h->path, &kind) == 0 && S_ISREG(kind.st_mode);
    FILE *const file = is_file ? fopen(h->path, "r") : NULL;
    if (file == NULL)
        return;
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, file) > 0) {
        unescape(line);
        if (line[0] != '\0')
            remember(line);
    }
    free(line);
    fclose(file);
}

/* Makes the directories too. If one cannot be made, that is the cause left in errno. */
static int open_for_appending(char *path) {
    const int flags = O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC;
    int descriptor = open(path, flags, S_IRUSR | S_IWUSR), obstacle = ENOENT;
    if (descriptor >= 0 || errno != ENOENT)
        return descriptor;
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST && errno != ENOENT)
            obstacle = errno;
    }
    descriptor = open(path, flags, S_IRUSR | S_IWUSR);
    if (descriptor < 0 && errno == ENOENT)
        errno = obstacle;
    return descriptor;
}

/* After a crash or an editor, the next entry must not run into the last. */
static bool ends_mid_line(int descriptor) {
    const off_t size = lseek(descriptor, 0, SEEK_END);
    char last;
    return size > 0 && pread(descriptor, &last, 1, size - 1) == 1 && last != '\n';
}

/* Unless another prompt has written since. */
static bool take_back(int descriptor, size_t bytes) {
    const off_t end = lseek(descriptor, 0, SEEK_CUR);
    return bytes > 0 && end == lseek(descriptor, 0, SEEK_END) &&
           ftruncate(descriptor, end - (off_t)bytes) == 0;
}

/* Appends all of it or nothing, and returns 0 or the cause. Only the write after a short one tells
 * the cause. */
static int append_line(int descriptor, text line) {
    if (ends_mid_line(descriptor) && write(descriptor, "\n", 1) < 0)
        return errno;
    for (size_t done = 0; done < line.length;) {
        const ssize_t count = write(descriptor, line.bytes + done, line.length - done);
        if (count <= 0) {
            const int cause = count < 0 ? errno : ENOSPC;
            take_back(descriptor, done);
            return cause;
        }
        done += (size_t)count;
    }
    return 0;
}

/* Keeps the lines that do not fit, and returns 0 or the cause. */
static int save_unsaved(history_file *h) {
    const int descriptor = open_for_appending(h->path);
    if (descriptor < 0)
        return errno;
    int failure = 0;
    const char *const end = h->unsaved + h->unsaved_length;
    h->unsaved_length = 0;
    for (const char *line = h->unsaved, *next; line < end; line = next) {
        next = (const char *)memchr(line, '\n', (size_t)(end - line)) + 1;
        const size_t length = (size_t)(next - line);
        const int cause = append_line(descriptor, (text){line, length});
        if (cause != 0) {
            failure = cause;
            memmove(h->unsaved + h->unsaved_length, line, length);
            h->unsaved_length += length;
        }
    }
    return close(descriptor) != 0 ? errno : failure;
}

static bool add_unsaved(history_file *h, const char *entry) {
    if (!MEM_GROW(h->unsaved, h->unsaved_room, h->unsaved_length + 2 * strlen(entry) + 1))
        return false;
    for (const char *c = entry; *c != '\0'; c++) {
        if (*c == '\n' || *c == '\\')
            h->unsaved[h->unsaved_length++] = '\\';
        h->unsaved[h->unsaved_length++] = *c == '\n' ? 'n' : *c;
    }
    h->unsaved[h->unsaved_length++] = '\n';
    return true;
}

void history_add(history_file *h, const char *entry) {
    remember(entry);
    if (h->path == NULL)
        return;
    const int failure = add_unsaved(h, entry) ? save_unsaved(h) : ENOMEM;
    if (failure != 0 && !h->is_failing)
        complain_mildly("history is not being saved for now: %s: %s", h->path, strerror(failure));
    h->is_failing = failure != 0;
}

void history_close(history_file *h) {
    if (h->unsaved_length > 0)
        save_unsaved(h);
    mem_free(h->unsaved);
    mem_free(h->path);
}
