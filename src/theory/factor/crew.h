/* Several threads at one task, which share its work out among themselves. */
#ifndef THEORY_FACTOR_CREW_H
#define THEORY_FACTOR_CREW_H

#include "integer/arith.h"

/* Calls the task once for each thread, or just once if the work is expected to take so few seconds
 * that waking a thread would not pay. The calls may also come one after another, so none may wait
 * for the rest. False if any failed. */
bool crew_run(arith *ar, arith_task *task, void *shared, double seconds);

#endif
