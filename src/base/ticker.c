#include "base/ticker.h"

#include "base/platform.h"

#include <stdio.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 200 };

static const double QUIET_SECONDS = 1;

static bool tick(void *argument) {
    const ticker *const t = argument;
    const double seconds = platform_seconds() - t->started;
    if (seconds >= QUIET_SECONDS) {
        t->paint(t->argument, seconds);
        fflush(stderr);
    }
    return true;
}

void ticker_start(ticker *t, ticker_painter *paint, void *argument) {
    *t = (ticker){.paint = paint, .argument = argument, .started = platform_seconds()};
    if (isatty(STDERR_FILENO))
        timer_start(&t->timer, TICK_MILLISECONDS, tick, t);
}
