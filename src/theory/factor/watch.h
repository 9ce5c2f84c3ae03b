/* What a person sees of a long factoring: a line of progress on standard error, if that is a
 * terminal and a second has passed, and after Ctrl-C the factors so far. */
#ifndef THEORY_FACTOR_WATCH_H
#define THEORY_FACTOR_WATCH_H

#include "base/ticker.h"
#include "theory/factor/factor.h"

#include <inttypes.h>

typedef struct watch_line {
    char text[200];
} watch_line;

struct watch {
    const factoring *state;
    ticker ticker; /* whose lock is over the next four */
    watch_line effort, primes;
    size_t listed; /* the count of primes when that line was written */
    size_t shown;  /* the length of the line on the screen */
    /* Where Ctrl-C would end the process, the watch puts that off. These are the arith's own. */
    bool defers_death;
    const volatile sig_atomic_t *cancel;
    bool must_stay_interruptible;
};

/* For one thread of the process, and one watch at a time. */
void watch_begin(arith *ar, watch *w, const factoring *state);

/* Names the method and its effort. Any thread may call it while the state stands still. The watch
 * may be NULL. */
void watch_show(watch *w, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Wipes the line. If the work was interrupted it reports the state, and then ends the process if
 * Ctrl-C would have done so. */
void watch_end(arith *ar, watch *w, bool interrupted);

#endif
