/* A loop, as a tree of forks. */
#include "threads.h"

typedef struct range {
    dot_range_task *task;
    void *argument;
    size_t begin, end, grain;
} range;

static void halve_range(dot_ctx *ctx, void *argument) {
    const range *whole = argument;
    const size_t count = whole->end - whole->begin;
    if (count <= whole->grain) {
        whole->task(ctx, whole->argument, whole->begin, whole->end);
        return;
    }
    range low = *whole;
    range high = *whole;
    low.end = high.begin = whole->begin + ((count - 1) / whole->grain + 1) / 2 * whole->grain;
    dot_fork(ctx, halve_range, &low, &high);
}

void dot_spread(dot_ctx *ctx, dot_range_task *task, void *argument, size_t count, size_t grain) {
    halve_range(ctx, &(range){task, argument, 0, count, grain});
}
