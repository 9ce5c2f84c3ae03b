/* The threads behind dot_fork. */
#ifndef DOT_THREADS_H
#define DOT_THREADS_H

#include "dot.h"

typedef void dot_range_task(dot_ctx *ctx, void *argument, size_t begin, size_t end);

/* Covers [0, count) with calls of `task` on ranges of at most `grain`, which start at multiples of
 * it, on as many threads as are free. The tasks must leave the scratch block alone. */
void dot_spread(dot_ctx *ctx, dot_range_task *task, void *argument, size_t count, size_t grain);

/* Frees the scratch that the threads keep between tasks. Any of them may call it. */
void dot_pool_trim(const dot_ctx *ctx);

/* Ends the context's threads, if it has any, after dot_pool_trim. */
void dot_pool_free(dot_ctx *ctx);

#endif
