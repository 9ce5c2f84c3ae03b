#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's own switch */
#include "base/platform.h"

#include "base/cgroup.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* A thread reserves a stack and scratch, of which it may touch little. */
enum { SPACE_FOR_EACH_THREAD = 128 << 20 };

static uint32_t cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    const int64_t online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* RLIM_INFINITY is above any amount of memory. */
static uint64_t resource_limit(void) {
    struct rlimit space, data;
    const bool known = getrlimit(RLIMIT_AS, &space) == 0 && getrlimit(RLIMIT_DATA, &data) == 0;
    return known ? least((uint64_t)space.rlim_cur, (uint64_t)data.rlim_cur) : UINT64_MAX;
}

uint32_t platform_threads(uint32_t wanted) {
    const uint64_t space = resource_limit();
#ifdef __GLIBC__
    if (space != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1); /* or malloc would reserve 64 MiB more for each thread */
#endif
    const uint64_t most = space / SPACE_FOR_EACH_THREAD;
    return most > 0 ? (uint32_t)least(wanted > 0 ? wanted : cores(), most) : 1;
}

/* Reads a limit on first use, and keeps it in *kept. Threads that race here store the same. */
static uint64_t remembered(_Atomic uint64_t *kept, uint64_t (*read_limit)(const char *root)) {
    if (*kept == 0)
        *kept = read_limit("");
    return *kept;
}

uint32_t platform_core_quota(void) {
    static _Atomic uint64_t quota;
    return (uint32_t)least(remembered(&quota, cgroup_core_limit), UINT32_MAX);
}

/* The second number in statm; 0 where there is no such file. */
static uint64_t resident_pages(void) {
    char text[96] = "";
    const int descriptor = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return 0;
    const ssize_t length = read(descriptor, text, sizeof text - 1);
    close(descriptor);
    return length > 0 ? strtoull(text + strcspn(text, " "), NULL, 10) : 0;
}

static uint64_t in_bytes(uint64_t pages) {
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

/* Past this the system kills a process, where past a resource limit it refuses the request. */
static uint64_t physical_limit(void) {
    static _Atomic uint64_t group_limit;
    const int64_t pages = sysconf(_SC_PHYS_PAGES);
    return least(pages > 0 ? in_bytes((uint64_t)pages) : UINT64_MAX,
                 remembered(&group_limit, cgroup_memory_limit));
}

uint64_t platform_memory_limit(void) {
    return least(physical_limit(), resource_limit());
}

bool platform_can_spare(size_t bytes) {
    const uint64_t limit = physical_limit(), usable = limit - limit / 8;
    const uint64_t resident = in_bytes(resident_pages());
    return resident <= usable && bytes <= usable - resident;
}

void platform_prefer_huge_pages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    madvise(block, bytes, MADV_HUGEPAGE);
#else
    (void)block;
    (void)bytes;
#endif
}

void platform_return_memory_promptly(bool promptly) {
#ifdef __GLIBC__
    /* The second is where glibc's own adjustment ends, which cannot be turned on again. */
    enum { PROMPT_BYTES = 1 << 20, USUAL_BYTES = 32 << 20 };
    const int longest_kept = promptly ? PROMPT_BYTES : USUAL_BYTES;
    mallopt(M_MMAP_THRESHOLD, longest_kept);
    mallopt(M_TRIM_THRESHOLD, 2 * longest_kept);
#else
    (void)promptly;
#endif
}

void platform_return_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

terminal_size platform_terminal_size(void) {
    struct winsize size;
    const bool known =
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0;
    return known ? (terminal_size){size.ws_row, size.ws_col} : (terminal_size){24, 80};
}

uint64_t platform_entropy(void) {
    uint64_t bits;
    if (getentropy(&bits, sizeof bits) != 0)
        bits = (uint64_t)(platform_seconds() * 1e9) ^ (uint64_t)getpid() << 32;
    return bits;
}

double platform_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
