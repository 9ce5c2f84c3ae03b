/* Each line of /proc/self/cgroup places the process in one tree of groups, as ID:CONTROLLERS:PATH.
 *
 *     4:cpu,cpuacct:/jobs/7    version 1, in the folder /sys/fs/cgroup/cpu,cpuacct/jobs/7
 *     0::/jobs/7               version 2, in the folder /sys/fs/cgroup/jobs/7
 */
#include "base/cgroup.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATH_BYTES = 4096 };

/* The limit that the group in that folder sets by itself. */
typedef uint64_t limit_reader(const char *folder);

typedef struct controller {
    const char *name;
    limit_reader *version_1, *version_2;
} controller;

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* False if the result is too long. */
static bool join(char path[PATH_BYTES], const char *start, const char *middle, const char *end) {
    return (size_t)snprintf(path, PATH_BYTES, "%s%s%s", start, middle, end) < PATH_BYTES;
}

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_BYTES];
    return join(path, folder, "/", name) ? fopen(path, "re") : NULL;
}

/* The positive number in that field of a file, counted from 0. The kernel writes "max" or -1 for
 * no limit, and those are UINT64_MAX, like anything else. */
static uint64_t number_in(const char *folder, const char *name, size_t field) {
    FILE *const file = open_in(folder, name);
    if (file == NULL)
        return UINT64_MAX;
    char line[64];
    char *next = fgets(line, sizeof line, file);
    fclose(file);
    int64_t number = 0;
    for (size_t i = 0; next != NULL && i <= field; i++)
        number = strtoll(next, &next, 10);
    return number > 0 ? (uint64_t)number : UINT64_MAX;
}

static uint64_t memory_1(const char *folder) {
    return number_in(folder, "memory.limit_in_bytes", 0);
}

static uint64_t memory_2(const char *folder) {
    return number_in(folder, "memory.max", 0);
}

/* A group may run for `quota` microseconds, over all cores, in every `period`. */
static uint64_t in_cores(uint64_t quota, uint64_t period) {
    return quota == UINT64_MAX || period == UINT64_MAX ? UINT64_MAX : (quota - 1) / period + 1;
}

static uint64_t cores_1(const char *folder) {
    return in_cores(number_in(folder, "cpu.cfs_quota_us", 0),
                    number_in(folder, "cpu.cfs_period_us", 0));
}

static uint64_t cores_2(const char *folder) {
    return in_cores(number_in(folder, "cpu.max", 0), number_in(folder, "cpu.max", 1));
}

/* A container may see only its own branch of a tree, while the path starts at the host's top. So
 * leading names are dropped until the path leads somewhere. */
static bool find_group(char folder[PATH_BYTES], const char *top, const char *path) {
    while (!join(folder, top, path, "") || access(folder, F_OK) != 0) {
        if (*path == '\0')
            return false;
        path += 1 + strcspn(path + 1, "/");
    }
    return true;
}

/* The tightest limit from the group at `path` up to the top of the tree of that name. */
static uint64_t limit_in_tree(const char *root, const char *tree, const char *path,
                              limit_reader *own_limit) {
    char top[PATH_BYTES], folder[PATH_BYTES];
    if (!join(top, root, "/sys/fs/cgroup/", tree) || !find_group(folder, top, path))
        return UINT64_MAX;
    uint64_t limit = own_limit(folder);
    for (char *slash; (slash = strrchr(folder + strlen(top), '/')) != NULL;) {
        *slash = '\0';
        limit = least(limit, own_limit(folder));
    }
    return limit;
}

static bool is_listed(const char *name, const char *list) {
    for (;; list++) {
        const size_t length = strcspn(list, ",");
        if (length == strlen(name) && memcmp(list, name, length) == 0)
            return true;
        list += length;
        if (*list == '\0')
            return false;
    }
}

static uint64_t limit_on_line(const char *root, char *line, const controller *wanted) {
    strsep(&line, ":");
    const char *const controllers = strsep(&line, ":");
    const char *const path = strsep(&line, "\n");
    /* A path through ".." leaves the part of the tree that this process can see. */
    if (path == NULL || strcmp(path, "/..") == 0 || strncmp(path, "/../", 4) == 0)
        return UINT64_MAX;
    /* Beside trees of version 1, that of version 2 is called "unified". */
    if (*controllers == '\0')
        return least(limit_in_tree(root, "", path, wanted->version_2),
                     limit_in_tree(root, "unified", path, wanted->version_2));
    if (!is_listed(wanted->name, controllers))
        return UINT64_MAX;
    /* A tree with several controllers is named after them all, or after each. */
    return least(limit_in_tree(root, controllers, path, wanted->version_1),
                 limit_in_tree(root, wanted->name, path, wanted->version_1));
}

static uint64_t limit_of(const char *root, const controller *wanted) {
    FILE *const groups = open_in(root, "proc/self/cgroup");
    if (groups == NULL)
        return UINT64_MAX;
    uint64_t limit = UINT64_MAX;
    for (char line[PATH_BYTES]; fgets(line, sizeof line, groups) != NULL;)
        limit = least(limit, limit_on_line(root, line, wanted));
    fclose(groups);
    return limit;
}

uint64_t cgroup_memory_limit(const char *root) {
    return limit_of(root, &(controller){"memory", memory_1, memory_2});
}

uint64_t cgroup_core_limit(const char *root) {
    return limit_of(root, &(controller){"cpu", cores_1, cores_2});
}
