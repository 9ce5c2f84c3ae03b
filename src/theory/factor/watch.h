/* What a person sees of a long factoring: a line of progress on standard error, if that is a
 * terminal and a second has passed, and after Ctrl-C the factors so far. */
#ifndef THEORY_FACTOR_WATCH_H
#define THEORY_FACTOR_WATCH_H

#include "theory/factor/factor.h"

#include <inttypes.h>

struct watch {
    const factoring *state;
    bool at_terminal;
    double started, due; /* in seconds; `due` is the time for the next line */
    size_t shown;        /* the length of the line on the screen */
    /* Where Ctrl-C would end the process, the watch puts that off. These are the arith's own. */
    bool defers_death;
    const volatile sig_atomic_t *cancel;
    bool must_stay_interruptible;
};

/* For one thread of the process, and one watch at a time. */
void watch_begin(arith *ar, watch *w, const factoring *state);

/* Names the method and its effort. Calls may come from any thread, but not at once. The watch may
 * be NULL. */
void watch_show(watch *w, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Wipes the line. If the work was interrupted it reports the state, and then ends the process if
 * Ctrl-C would have done so. */
void watch_end(arith *ar, watch *w, bool interrupted);

#endif
