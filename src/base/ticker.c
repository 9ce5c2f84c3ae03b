#include "base/ticker.h"

#include "base/platform.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { TICK_NANOSECONDS = 200000000, NANOSECONDS = 1000000000 };

static const double QUIET_SECONDS = 1;

static void wait_a_tick(ticker *t) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += TICK_NANOSECONDS;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    pthread_cond_timedwait(&t->ended, &t->lock, &until);
}

static void *keep_painting(void *argument) {
    ticker *const t = argument;
    pthread_mutex_lock(&t->lock);
    for (; !t->has_ended; wait_a_tick(t)) {
        const double seconds = platform_seconds() - t->started;
        if (seconds >= QUIET_SECONDS) {
            t->paint(t->argument, seconds);
            fflush(stderr);
        }
    }
    pthread_mutex_unlock(&t->lock);
    return NULL;
}

void ticker_start(ticker *t, ticker_painter *paint, void *argument) {
    *t = (ticker){.paint = paint,
                  .argument = argument,
                  .started = platform_seconds(),
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .ended = PTHREAD_COND_INITIALIZER};
    if (!isatty(STDERR_FILENO))
        return;
    sigset_t all, before; /* Ctrl-C must wake the thread that works, and so not go to this one */
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    t->is_running = pthread_create(&t->thread, NULL, keep_painting, t) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void ticker_stop(ticker *t) {
    if (!t->is_running)
        return;
    pthread_mutex_lock(&t->lock);
    t->has_ended = true;
    pthread_cond_signal(&t->ended);
    pthread_mutex_unlock(&t->lock);
    pthread_join(t->thread, NULL);
    pthread_cond_destroy(&t->ended);
    pthread_mutex_destroy(&t->lock);
}
