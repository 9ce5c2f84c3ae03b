#include "runtime/courier.h"

#include <errno.h>
#include <signal.h>
#include <time.h>

enum { WAIT_NANOSECONDS = 50 * 1000 * 1000, SECOND = 1000 * 1000 * 1000, STACK_BYTES = 256 << 10 };

static void flush(courier *c) {
    if (fflush(c->stream) != 0 && c->failure == 0)
        c->failure = errno;
}

static void *wait_and_flush(void *argument) {
    courier *const c = argument;
    struct timespec due;
    clock_gettime(CLOCK_REALTIME, &due);
    due.tv_sec += (due.tv_nsec + WAIT_NANOSECONDS) / SECOND;
    due.tv_nsec = (due.tv_nsec + WAIT_NANOSECONDS) % SECOND;
    pthread_mutex_lock(&c->lock);
    while (c->is_waiting && pthread_cond_timedwait(&c->recalled, &c->lock, &due) == 0) {
    }
    c->is_waiting = false;
    pthread_mutex_unlock(&c->lock);
    flush(c);
    return NULL;
}

/* The thread takes only the signals that a failed write raises. */
static bool start_thread(courier *c) {
    sigset_t blocked, usual;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGPIPE);
    pthread_attr_t how;
    if (pthread_attr_init(&how) != 0)
        return false;
    pthread_attr_setstacksize(&how, STACK_BYTES);
    pthread_sigmask(SIG_BLOCK, &blocked, &usual);
    const bool started = pthread_create(&c->thread, &how, wait_and_flush, c) == 0;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    pthread_attr_destroy(&how);
    return started;
}

void courier_send(courier *c, FILE *stream) {
    if (c->is_waiting)
        return;
    courier_recall(c);
    *c = (courier){.stream = stream,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .recalled = PTHREAD_COND_INITIALIZER,
                   .is_waiting = true,
                   .failure = c->failure};
    c->is_out = start_thread(c);
    if (!c->is_out) {
        c->is_waiting = false;
        flush(c);
    }
}

void courier_recall(courier *c) {
    if (!c->is_out)
        return;
    pthread_mutex_lock(&c->lock);
    c->is_waiting = false;
    pthread_cond_signal(&c->recalled);
    pthread_mutex_unlock(&c->lock);
    pthread_join(c->thread, NULL);
    c->is_out = false;
}
