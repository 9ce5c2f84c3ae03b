#include "base/timer.h"

#include <signal.h>
#include <time.h>

enum { MILLISECOND = 1000 * 1000, SECOND = 1000 * MILLISECOND, STACK_BYTES = 256 << 10 };

/* With the lock held. Returns false if the timer is stopped first. */
static bool wait_an_interval(timer *t) {
    struct timespec due;
    clock_gettime(CLOCK_REALTIME, &due);
    const int64_t nanoseconds = due.tv_nsec + (int64_t)t->milliseconds * MILLISECOND;
    due.tv_sec += nanoseconds / SECOND;
    due.tv_nsec = nanoseconds % SECOND;
    while (!t->must_stop && pthread_cond_timedwait(&t->stopped, &t->lock, &due) == 0) {
    }
    return !t->must_stop;
}

static void *keep_calling(void *argument) {
    timer *const t = argument;
    pthread_mutex_lock(&t->lock);
    while (wait_an_interval(t) && t->action(t->argument)) {
    }
    pthread_mutex_unlock(&t->lock);
    return NULL;
}

/* Ctrl-C must wake the thread that works, so this one takes only the signal of a failed write. */
static bool start_thread(timer *t) {
    sigset_t blocked, usual;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGPIPE);
    pthread_attr_t how;
    if (pthread_attr_init(&how) != 0)
        return false;
    pthread_attr_setstacksize(&how, STACK_BYTES);
    pthread_sigmask(SIG_BLOCK, &blocked, &usual);
    const bool started = pthread_create(&t->thread, &how, keep_calling, t) == 0;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    pthread_attr_destroy(&how);
    return started;
}

bool timer_start(timer *t, uint32_t milliseconds, timer_action *action, void *argument) {
    *t = (timer){.action = action,
                 .argument = argument,
                 .milliseconds = milliseconds,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .stopped = PTHREAD_COND_INITIALIZER};
    t->is_running = start_thread(t);
    return t->is_running;
}

void timer_stop(timer *t) {
    if (!t->is_running)
        return;
    pthread_mutex_lock(&t->lock);
    t->must_stop = true;
    pthread_cond_signal(&t->stopped);
    pthread_mutex_unlock(&t->lock);
    pthread_join(t->thread, NULL);
    pthread_cond_destroy(&t->stopped);
    pthread_mutex_destroy(&t->lock);
    t->is_running = false;
}
