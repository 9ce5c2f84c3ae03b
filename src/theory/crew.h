/* Several threads at one task, which share its work out among themselves. */
#ifndef THEORY_CREW_H
#define THEORY_CREW_H

#include "integer/arith.h"

/* Calls the task once for each thread. The calls may also come one after another, so none may wait
 * for the rest. False if any failed. */
bool crew_run_on(arith *ar, arith_task *task, void *shared, uint32_t threads);

/* On the threads that are worth waking, for work that would take one thread that many seconds. */
bool crew_run(arith *ar, arith_task *task, void *shared, double seconds);

/* About how long such work then takes. */
double crew_seconds(const arith *ar, double seconds);

#endif
