/* Repaints a line of progress from a thread of its own, so that it moves during one long step too.
 * It runs only if standard error is a terminal, and is quiet for the first second. */
#ifndef BASE_TICKER_H
#define BASE_TICKER_H

#include <pthread.h>
#include <stdbool.h>

/* Called with the lock held, and the seconds since the start. */
typedef void ticker_painter(void *argument, double seconds);

typedef struct ticker {
    bool is_running; /* the rest is in use only then */
    ticker_painter *paint;
    void *argument;
    double started;
    pthread_t thread;
    pthread_mutex_t lock; /* over what the painter reads, and what follows */
    pthread_cond_t ended;
    bool has_ended;
} ticker;

void ticker_start(ticker *t, ticker_painter *paint, void *argument);

/* Nothing is painted afterwards. Wiping the line is left to the caller. */
void ticker_stop(ticker *t);

#endif
