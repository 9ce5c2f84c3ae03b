/* dotbc bench [SUITE...] */
#include "cli/command.h"

#include "base/complain.h"
#include "cli/bench/suite.h"

#include <gmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SUITES(X) X(kernels) X(operators) X(long) X(batch)

#define SUITE_ROW(name) {#name, bench_##name},
#define SUITE_NAME(name) " " #name

typedef struct suite {
    const char *name;
    bench_suite *run;
} suite;

static const suite suites[] = {SUITES(SUITE_ROW)};
enum { SUITE_COUNT = sizeof suites / sizeof *suites };

static const suite *find_suite(const char *name) {
    for (size_t i = 0; i < SUITE_COUNT; i++)
        if (strcmp(name, suites[i].name) == 0)
            return &suites[i];
    return NULL;
}

int command_bench(arith *ar, const command_line *line) {
    for (size_t i = 0; i < line->operand_count; i++)
        if (find_suite(line->operands[i]) == NULL) {
            complain("no benchmark is called '%s'; choose from:" SUITES(SUITE_NAME),
                     line->operands[i]);
            return EXIT_FAILURE;
        }

    dot_ctx_set_threads(ar->dot, 1);
    arith_serve_gmp(NULL);
    printf(
        "dotbc %s on the %s engine, against GMP %s, with one thread.\n"
        "Each entry is the best time, the speed as a multiple of the first column's, and how much\n"
        "longer the median round took.\n",
        dot_version(), dot_ctx_engine(ar->dot), gmp_version);
    const bool all = line->operand_count == 0;
    for (size_t i = 0; i < (all ? SUITE_COUNT : line->operand_count); i++) {
        const suite *s = all ? &suites[i] : find_suite(line->operands[i]);
        if (!s->run(ar, line->engine)) {
            complain("%s", ar->fault.message);
            return EXIT_FAILURE;
        }
        if (!complain_unless_written())
            return EXIT_FAILURE;
        arith_trim(ar);
    }
    return EXIT_SUCCESS;
}
