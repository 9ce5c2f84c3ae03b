/* The limits that Linux's control groups, of version 1 or 2, set on this process: the tightest in
 * its own group and those above it.
 *
 * `root` is the folder that holds proc and sys: "" but in tests. A limit that is not set, or that
 * cannot be read, is UINT64_MAX. Each call reads several files. */
#ifndef BASE_CGROUP_H
#define BASE_CGROUP_H

#include <stdint.h>

/* In bytes. */
uint64_t cgroup_memory_limit(const char *root);

/* The CPU quota, rounded up to whole cores. */
uint64_t cgroup_core_limit(const char *root);

#endif
