/* Whatever goes beyond POSIX. */
#ifndef BASE_PLATFORM_H
#define BASE_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How many threads to use: `wanted`, or for 0 one for each core that this process may run on.
 * There are fewer under a tight limit on address space. */
uint32_t platform_threads(uint32_t wanted);

/* How many cores' worth of time the process's control groups allow it, at least 1; UINT32_MAX if
 * they set no quota. The first call reads files, so ask only when about to use threads. */
uint32_t platform_core_quota(void);

/* The bytes that this process may use: the least of the machine's memory, its resource limits and
 * its control groups' limits. The first call reads files, so ask only about large amounts. */
uint64_t platform_memory_limit(void);

/* Whether the process can touch that many more bytes without risk of being killed for it. It
 * reads a file every time. */
bool platform_can_spare(size_t bytes);

void platform_prefer_huge_pages(void *block, size_t bytes);

/* The C library keeps for each thread about as much memory as that thread ever held. While this is
 * on, long blocks go back to the system instead, at the price of their page faults. */
void platform_return_memory_promptly(bool promptly);

/* Gives the system the freed blocks that the C library still holds. */
void platform_return_memory(void);

typedef struct terminal_size {
    size_t rows, columns;
} terminal_size;

/* Of standard output; 24 by 80 if that is unknown. */
terminal_size platform_terminal_size(void);

/* Bits that differ from run to run. */
uint64_t platform_entropy(void);

/* Seconds on a clock that never steps back. */
double platform_seconds(void);

#endif
