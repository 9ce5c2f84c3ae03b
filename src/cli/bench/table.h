/* Prints races as a table. The first racer is the baseline: each other one is shown with its time,
 * its speed as a multiple of the baseline's, and its spread. */
#ifndef CLI_BENCH_TABLE_H
#define CLI_BENCH_TABLE_H

#include "cli/bench/race.h"

/* The title, then a heading for the rows' labels and for each racer. */
void table_begin(const char *title, const char *label, const char *const *names, size_t count);

/* One finished race, under a label such as "4096 bits". */
void table_row(const racer *racers, size_t count, const char *label_format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
