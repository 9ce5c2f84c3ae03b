/* A progress bar on standard error, if that is a terminal and the work takes over a second. */
#ifndef CLI_PI_PROGRESS_H
#define CLI_PI_PROGRESS_H

#include "base/ticker.h"
#include "integer/arith.h"

typedef struct progress {
    double whole_cost;
    meter meter;
    ticker ticker; /* whose lock is over what follows */
    const char *stage;
    double cost_before, stage_cost;
    double painted_share, whole_seconds;
} progress;

/* Attaches a meter to the arith. The stages' costs, in any unit, add up to `whole_cost`. */
void progress_start(progress *p, arith *ar, double whole_cost);

/* Always true, so that it can stand in a chain of steps. */
bool progress_stage(progress *p, const char *name, double cost);

/* Wipes the bar. */
void progress_stop(progress *p, arith *ar);

#endif
