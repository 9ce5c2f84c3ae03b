/* Calls a function at intervals from a thread of its own, so also during one long step. */
#ifndef BASE_TIMER_H
#define BASE_TIMER_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* Runs with the lock held, on a small stack. Returns whether to be called again. */
typedef bool timer_action(void *argument);

/* {0} is at rest. */
typedef struct timer {
    bool is_running; /* from a start until the stop; the rest is in use only then */
    timer_action *action;
    void *argument;
    uint32_t milliseconds;
    pthread_t thread;
    pthread_mutex_t lock; /* over what the action reads, and what follows */
    pthread_cond_t stopped;
    bool must_stop;
} timer;

/* The first call comes after one interval. Returns false if there is no thread to be had. */
bool timer_start(timer *t, uint32_t milliseconds, timer_action *action, void *argument);

/* There is no call afterwards. Does nothing to a timer at rest. */
void timer_stop(timer *t);

#endif
