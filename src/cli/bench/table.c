#include "cli/bench/table.h"

#include <stdarg.h>
#include <stdio.h>

enum { LABEL_WIDTH = 22, BASELINE_WIDTH = 15, RIVAL_WIDTH = 23 };

void table_begin(const char *title, const char *label, const char *const *names, size_t count) {
    printf("\n%s\n%-*s", title, LABEL_WIDTH, label);
    for (size_t i = 0; i < count; i++)
        printf("%*s", i == 0 ? BASELINE_WIDTH : RIVAL_WIDTH, names[i]);
    putchar('\n');
}

static void print_time(double seconds) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    double time = seconds * 1e9;
    for (; time >= 999.5 && unit + 1 < sizeof units / sizeof *units; unit++)
        time /= 1000;
    printf("%7.*f %-2s", (time < 9.995) + (time < 99.95), time, units[unit]);
}

void table_row(const racer *racers, size_t count, const char *label_format, ...) {
    char label[64];
    va_list arguments;
    va_start(arguments, label_format);
    vsnprintf(label, sizeof label, label_format, arguments);
    va_end(arguments);

    printf("%-*s", LABEL_WIDTH, label);
    for (size_t i = 0; i < count; i++) {
        print_time(racers[i].best);
        if (i > 0)
            printf(" %6.2fx", racers[0].best / racers[i].best);
        printf(" %+3.0f%%", 100 * racers[i].spread);
    }
    putchar('\n');
    fflush(stdout);
}
