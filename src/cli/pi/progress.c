/* A thread of its own paints the bar, so that it moves during a long product too. */
#include "cli/pi/progress.h"

#include "base/platform.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, LINE_WIDTH = 60, TICK_NANOSECONDS = 200000000, NANOSECONDS = 1000000000 };

static const double QUIET_SECONDS = 1;

static double share_done(const progress *p) {
    const double of_stage = (double)__atomic_load_n(&p->meter.done, __ATOMIC_RELAXED) / METER_FULL;
    return fmin((p->cost_before + p->stage_cost * fmin(of_stage, 1)) / p->whole_cost, 1);
}

static void paint(const char *stage, double share, double seconds_left) {
    static const char full[BAR_WIDTH + 1] = "########################";
    const double left = ceil(seconds_left);
    fprintf(stderr, "\r%-10s [%-*.*s] %2.0f%% %4.0f:%02.0f left", stage, BAR_WIDTH,
            (int)(share * BAR_WIDTH), full, floor(fmin(100 * share, 99)), floor(left / 60),
            fmod(left, 60));
}

static void wait_a_tick(progress *p) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += TICK_NANOSECONDS;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    pthread_cond_timedwait(&p->ended, &p->lock, &until);
}

/* The whole time is estimated afresh whenever the meter moves; in between the clock runs down. */
static void *keep_painting(void *argument) {
    progress *p = argument;
    const double start = platform_seconds();
    double last_share = 0;
    double whole_seconds = 0;
    bool has_painted = false;
    pthread_mutex_lock(&p->lock);
    for (; !p->has_ended; wait_a_tick(p)) {
        const double elapsed = platform_seconds() - start;
        const double share = share_done(p);
        if (share > last_share)
            whole_seconds = elapsed / share;
        last_share = share;
        if (elapsed >= QUIET_SECONDS && share > 0) {
            paint(p->stage, share, fmax(whole_seconds - elapsed, 1));
            has_painted = true;
        }
    }
    pthread_mutex_unlock(&p->lock);
    if (has_painted)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    return NULL;
}

void progress_start(progress *p, arith *ar, double whole_cost) {
    *p = (progress){.whole_cost = whole_cost,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .ended = PTHREAD_COND_INITIALIZER};
    p->is_running =
        isatty(STDERR_FILENO) && pthread_create(&p->painter, NULL, keep_painting, p) == 0;
    if (p->is_running)
        ar->meter = &p->meter;
}

bool progress_stage(progress *p, const char *name, double cost) {
    if (!p->is_running)
        return true;
    pthread_mutex_lock(&p->lock);
    p->stage = name;
    p->cost_before += p->stage_cost;
    p->stage_cost = cost;
    __atomic_store_n(&p->meter.done, 0, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&p->lock);
    return true;
}

void progress_stop(progress *p, arith *ar) {
    if (!p->is_running)
        return;
    ar->meter = NULL;
    pthread_mutex_lock(&p->lock);
    p->has_ended = true;
    pthread_cond_signal(&p->ended);
    pthread_mutex_unlock(&p->lock);
    pthread_join(p->painter, NULL);
    pthread_cond_destroy(&p->ended);
    pthread_mutex_destroy(&p->lock);
}
