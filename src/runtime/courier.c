#include "runtime/courier.h"

#include <errno.h>

enum { WAIT_MILLISECONDS = 50 };

/* Clears the flag first: whoever writes and then finds it set relies on this flush. */
static bool deliver(void *argument) {
    courier *const c = argument;
    c->is_waiting = false;
    if (fflush(c->stream) != 0 && c->failure == 0)
        c->failure = errno;
    return false;
}

void courier_send(courier *c, FILE *stream) {
    if (c->is_waiting)
        return;
    timer_stop(&c->timer);
    c->stream = stream;
    c->is_waiting = true;
    if (!timer_start(&c->timer, WAIT_MILLISECONDS, deliver, c))
        deliver(c);
}

void courier_recall(courier *c) {
    timer_stop(&c->timer);
    if (c->is_waiting)
        deliver(c);
}
