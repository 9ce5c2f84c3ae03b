/* The rows that have been read but not yet answered. Holding many lets like sizes share a batch. */
#ifndef CLI_POWMOD_WINDOW_H
#define CLI_POWMOD_WINDOW_H

#include "cli/powmod/row.h"
#include "theory/modular.h"

typedef struct window_row {
    big numbers[ROW_FIELDS], result;
    bool is_bad;
} window_row;

/* Starts as {.base = 10 or 16}. */
typedef struct window {
    uint32_t base;
    window_row *rows;
    size_t count, room;
    size_t limbs;
    double seconds; /* a rough guess at the work held, on one thread */
    modular_job *jobs;
    size_t job_room;
    uint8_t *digits;
    size_t digit_room;
} window;

/* Whether this row is so slow that those held should have their answers first. */
bool window_would_wait(const window *w, const big numbers[ROW_FIELDS]);

/* Takes the numbers, and leaves zeros in their place. NULL adds a row that answers `error`. */
bool window_add(arith *ar, window *w, big numbers[ROW_FIELDS]);

bool window_is_full(const arith *ar, const window *w);

/* Prints the answers in order to standard output. The window is empty afterwards, even on failure.
 */
bool window_answer(arith *ar, window *w);

void window_free(window *w);

#endif
