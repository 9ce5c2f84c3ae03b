/* Flushes a stream a little later, from a thread of its own. Output that waits in a buffer then
 * arrives even while the program is inside one long step, and no step has to foresee its length. */
#ifndef RUNTIME_COURIER_H
#define RUNTIME_COURIER_H

#include "base/timer.h"

#include <stdio.h>

/* {0} is at rest. */
typedef struct courier {
    timer timer; /* while it runs, the stream's locking functions must be used */
    FILE *stream;
    _Atomic bool is_waiting; /* its flush is still to come */
    _Atomic int failure;     /* errno of a failed flush */
} courier;

/* Sees to it that what the stream now holds is soon flushed. Without a thread, flushes it now. */
void courier_send(courier *c, FILE *stream);

/* Ends the thread, if there is one, and flushes now if that was still to come. */
void courier_recall(courier *c);

#endif
