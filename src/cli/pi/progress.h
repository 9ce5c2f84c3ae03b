/* A progress bar on standard error, if that is a terminal and the work takes over a second. */
#ifndef CLI_PI_PROGRESS_H
#define CLI_PI_PROGRESS_H

#include "integer/arith.h"

#include <pthread.h>

typedef struct progress {
    bool is_running; /* the rest is in use only then */
    double whole_cost;
    meter meter;
    pthread_t painter;
    pthread_mutex_t lock; /* over what follows */
    pthread_cond_t ended;
    bool has_ended;
    const char *stage;
    double cost_before, stage_cost;
} progress;

/* Attaches a meter to the arith. The stages' costs, in any unit, add up to `whole_cost`. */
void progress_start(progress *p, arith *ar, double whole_cost);

/* Always true, so that it can stand in a chain of steps. */
bool progress_stage(progress *p, const char *name, double cost);

/* Wipes the bar. */
void progress_stop(progress *p, arith *ar);

#endif
