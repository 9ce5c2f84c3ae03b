/* Where the digits go. A regular file is written under another name and then renamed, so it is
 * either whole and new or as it was. All functions complain before they return false. */
#ifndef CLI_PI_OUTPUT_H
#define CLI_PI_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct output {
    const char *name;      /* as the user gave it */
    FILE *stream;          /* NULL if a file is to be replaced */
    char target[PATH_MAX]; /* that file, past any symbolic links */
    mode_t mode;
    uid_t owner;
    gid_t group;
    bool target_exists;
} output;

/* Finds out now whether the path can be written. NULL is standard output. */
bool output_open(output *out, const char *path);
bool output_write(output *out, const char *text, size_t length);
void output_close(output *out);

#endif
