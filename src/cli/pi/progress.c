#include "cli/pi/progress.h"

#include <math.h>
#include <stdio.h>

enum { BAR_WIDTH = 24, LINE_WIDTH = 60 };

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

/* The whole time is estimated afresh whenever the meter moves; in between the clock runs down. */
static void repaint(void *argument, double seconds) {
    progress *const p = argument;
    const double share = share_done(p);
    if (share > p->painted_share) {
        p->whole_seconds = seconds / share;
        p->painted_share = share;
    }
    if (share > 0)
        paint(p->stage, share, fmax(p->whole_seconds - seconds, 1));
}

void progress_start(progress *p, arith *ar, double whole_cost) {
    *p = (progress){.whole_cost = whole_cost};
    ticker_start(&p->ticker, repaint, p);
    if (p->ticker.timer.is_running)
        ar->meter = &p->meter;
}

bool progress_stage(progress *p, const char *name, double cost) {
    if (!p->ticker.timer.is_running)
        return true;
    pthread_mutex_lock(&p->ticker.timer.lock);
    p->stage = name;
    p->cost_before += p->stage_cost;
    p->stage_cost = cost;
    __atomic_store_n(&p->meter.done, 0, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&p->ticker.timer.lock);
    return true;
}

void progress_stop(progress *p, arith *ar) {
    timer_stop(&p->ticker.timer);
    ar->meter = NULL;
    if (p->painted_share > 0)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}
