#include "cli/pi/output.h"

#include "base/complain.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, PERMISSIONS = 0777, NEW_FILE_MODE = 0666 };

static bool refuse(const output *out) {
    const bool folder_is_at_fault = errno == EACCES && out->target_exists && out->target[0] != '\0';
    complain("cannot write '%s': %s%s", out->name, strerror(errno),
             folder_is_at_fault ? " in its folder, where the new file is made" : "");
    return false;
}

static bool fail_with(int cause) {
    errno = cause;
    return false;
}

/* Puts `name` in place of the path's last part, or of all of it if the name is absolute. */
static bool replace_name(char *path, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    const size_t kept = slash != NULL ? (size_t)(slash - path) + 1 : 0;
    return (size_t)snprintf(path + kept, PATH_MAX - kept, "%s", name) < PATH_MAX - kept ||
           fail_with(ENAMETOOLONG);
}

/* Unlike realpath, this accepts a link to a file that does not exist yet. */
static bool follow_links(char *target, const char *path) {
    target[0] = '\0';
    if (!replace_name(target, path))
        return false;
    for (size_t i = 0; i < MOST_LINKS; i++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return true;
        link[length] = '\0';
        if (!replace_name(target, link))
            return false;
    }
    return fail_with(ELOOP);
}

static bool write_and_close(FILE *file, const char *text, size_t length, bool must_reach_disk) {
    const bool written = fwrite(text, 1, length, file) == length && fflush(file) == 0 &&
                         (!must_reach_disk || fsync(fileno(file)) == 0);
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    return written ? closed : fail_with(cause);
}

static bool fill(const output *out, int descriptor, const char *text, size_t length) {
    FILE *file = fdopen(descriptor, "w");
    if (file == NULL) {
        close(descriptor);
        return fail_with(ENOMEM);
    }
    /* Either may be impossible, which is no reason to lose the digits. */
    if (out->target_exists)
        (void)!fchown(descriptor, out->owner, out->group);
    fchmod(descriptor, out->mode);
    return write_and_close(file, text, length, out->target_exists && length > 0);
}

/* Without a text this only tries the folder. Signals wait, so none can strand the temporary. */
static bool replace_target(const output *out, const char *text, size_t length) {
    char temporary[PATH_MAX];
    memcpy(temporary, out->target, sizeof temporary);
    if (!replace_name(temporary, ".dotbc-XXXXXX"))
        return false;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const int descriptor = mkstemp(temporary);
    const bool ok = descriptor >= 0 && fill(out, descriptor, text, length) &&
                    (length == 0 || rename(temporary, out->target) == 0);
    const int cause = errno;
    if (descriptor >= 0 && (!ok || length == 0))
        unlink(temporary);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ok || fail_with(cause);
}

static bool is_behind(FILE *stream, const struct stat *file) {
    struct stat behind;
    return fstat(fileno(stream), &behind) == 0 && behind.st_dev == file->st_dev &&
           behind.st_ino == file->st_ino;
}

static mode_t new_file_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return NEW_FILE_MODE & ~mask;
}

static bool open_path(output *out, const char *path) {
    struct stat old;
    out->target_exists = stat(path, &old) == 0;
    if (!out->target_exists && (errno != ENOENT || path[0] == '\0'))
        return false;
    if (out->target_exists) {
        if (is_behind(stdout, &old)) {
            out->stream = stdout;
            return true;
        }
        /* A device or a pipe cannot be replaced, nor a file that is in use or has no name. */
        if (!S_ISREG(old.st_mode) || old.st_nlink == 0 || is_behind(stderr, &old) ||
            strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0) {
            out->stream = fopen(path, "a");
            return out->stream != NULL;
        }
        if (access(path, W_OK) != 0)
            return false;
        out->owner = old.st_uid;
        out->group = old.st_gid;
    }
    out->mode = out->target_exists ? old.st_mode & PERMISSIONS : new_file_mode();
    return follow_links(out->target, path) && replace_target(out, "", 0);
}

bool output_open(output *out, const char *path) {
    *out = (output){.name = path, .stream = path == NULL ? stdout : NULL};
    return path == NULL || open_path(out, path) || refuse(out);
}

bool output_write(output *out, const char *text, size_t length) {
    FILE *stream = out->stream;
    out->stream = NULL;
    if (stream == stdout) {
        fwrite(text, 1, length, stdout);
        return complain_unless_written();
    }
    return (stream != NULL ? write_and_close(stream, text, length, false)
                           : replace_target(out, text, length)) ||
           refuse(out);
}

void output_close(output *out) {
    if (out->stream != NULL && out->stream != stdout)
        fclose(out->stream);
    out->stream = NULL;
}
