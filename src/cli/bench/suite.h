/* The suites of `dotbc bench`. Each prints tables (table.h), and is named in command.c. */
#ifndef CLI_BENCH_SUITE_H
#define CLI_BENCH_SUITE_H

#include "integer/arith.h"

/* `engine` is the one that the user forced, or NULL; `ar` is open on it, with one thread. A suite
 * checks its answers and takes at most about 15 seconds. It returns false after filling in the
 * arith's fault. */
typedef bool bench_suite(arith *ar, const char *engine);

bench_suite bench_kernels;
bench_suite bench_operators;
bench_suite bench_long;
bench_suite bench_batch;

#endif
