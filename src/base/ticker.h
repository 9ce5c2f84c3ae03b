/* Repaints a line of progress on a timer, so that it moves during one long step too. It runs only
 * if standard error is a terminal, and is quiet for the first second. */
#ifndef BASE_TICKER_H
#define BASE_TICKER_H

#include "base/timer.h"

/* Called with the timer's lock held, and the seconds since the start. */
typedef void ticker_painter(void *argument, double seconds);

typedef struct ticker {
    timer timer;
    ticker_painter *paint;
    void *argument;
    double started;
} ticker;

/* Stopping the timer ends it. Wiping the line is left to the caller. */
void ticker_start(ticker *t, ticker_painter *paint, void *argument);

#endif
