/* Whatever goes beyond POSIX. */
#ifndef BASE_PLATFORM_H
#define BASE_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How many threads to use: `wanted`, or for 0 one for each core that this process may run on.
 * There are fewer under a tight limit on address space. */
uint32_t platform_threads(uint32_t wanted);

/* The bytes that this process may use: the least of the machine's memory, its resource limits and
 * its container's limit. It reads files, so ask only about large amounts. */
uint64_t platform_memory_limit(void);

/* Whether the process can touch that many more bytes without risk of being killed for it. It too
 * reads files. */
bool platform_can_spare(size_t bytes);

void platform_prefer_huge_pages(void *block, size_t bytes);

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
