#include <stdarg.h> /* gmp.h declares its printing functions only after these two */
#include <stdio.h>

#include "theory/factor/watch.h"

#include "base/platform.h"
#include "integer/limbs.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_SHOWN_BITS = 200 };

/* ---- Progress ---- */

/* What does not fit is lost. The format is GMP's. */
static void extend(watch_line *l, const char *format, ...) {
    const size_t used = strlen(l->text);
    va_list arguments;
    va_start(arguments, format);
    gmp_vsnprintf(l->text + used, sizeof l->text - used, format, arguments);
    va_end(arguments);
}

static uint64_t digits_of(const big *a) {
    return (uint64_t)(big_log2(a) * log10(2)) + 1;
}

/* The latest come first, as the end of the line may be cut off. */
static void list_primes(watch_line *l, const powers *primes) {
    l->text[0] = '\0';
    for (size_t i = primes->count; i-- > 0 && strlen(l->text) < sizeof l->text - 1;) {
        const power *const p = &primes->items[i];
        mpz_t view;
        extend(l, i == primes->count - 1 ? "; found " : " * ");
        if (big_bits(&p->base) > LONGEST_SHOWN_BITS)
            extend(l, "(%" PRIu64 " digits)", digits_of(&p->base));
        else
            extend(l, "%Zd", big_as_mpz(view, &p->base));
        if (p->exponent > 1)
            extend(l, "^%" PRIu64, p->exponent);
    }
}

void watch_show(watch *w, const char *format, ...) {
    if (w == NULL || !w->ticker.timer.is_running)
        return;
    const powers *const primes = &w->state->primes, *const unsplit = &w->state->unsplit;
    char *const text = w->effort.text;
    const size_t room = sizeof w->effort.text;
    pthread_mutex_lock(&w->ticker.timer.lock);
    const size_t used = (size_t)snprintf(text, room, "%" PRIu64 " digits, ",
                                         digits_of(&unsplit->items[unsplit->count - 1].base));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, room - used, format, arguments);
    va_end(arguments);
    if (w->listed != primes->count)
        list_primes(&w->primes, primes);
    w->listed = primes->count;
    pthread_mutex_unlock(&w->ticker.timer.lock);
}

static void paint(void *argument, double seconds) {
    watch *const w = argument;
    const uint64_t whole = (uint64_t)seconds;
    watch_line l = {""};
    extend(&l, "%" PRIu64 ":%02" PRIu64 " %s%s", whole / 60, whole % 60, w->effort.text,
           w->primes.text);
    const size_t room = platform_terminal_size().columns - 1;
    w->shown = least_size(greatest_size(w->shown, strlen(l.text)), room);
    fprintf(stderr, "\r%-*.*s", (int)w->shown, (int)w->shown, l.text);
}

/* ---- Ctrl-C ---- */

static volatile sig_atomic_t doomed;

static void on_interrupt(int signal_number) {
    (void)signal_number;
    __atomic_store_n(&doomed, 1, __ATOMIC_RELAXED);
}

static void heed(arith *ar, const volatile sig_atomic_t *cancel, bool must_stay_interruptible) {
    ar->cancel = cancel;
    ar->must_stay_interruptible = must_stay_interruptible;
    dot_ctx_set_cancel(ar->dot, cancel);
}

void watch_begin(arith *ar, watch *w, const factoring *state) {
    struct sigaction action;
    *w = (watch){.state = state,
                 .defers_death =
                     sigaction(SIGINT, NULL, &action) == 0 && action.sa_handler == SIG_DFL,
                 .cancel = ar->cancel,
                 .must_stay_interruptible = ar->must_stay_interruptible};
    if (w->defers_death) {
        heed(ar, &doomed, true);
        sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART},
                  NULL);
    }
    ticker_start(&w->ticker, paint, w);
}

/* In a form that can be typed in again. */
static void report(const char *label, const powers *list) {
    const char *separator = "";
    fputs(label, stderr);
    for (size_t i = 0; i < list->count; i++) {
        const power *const p = &list->items[i];
        mpz_t view;
        if (big_bits(&p->base) == 1)
            continue;
        gmp_fprintf(stderr, "%s%Zd", separator, big_as_mpz(view, &p->base));
        if (p->exponent > 1)
            fprintf(stderr, "^%" PRIu64, p->exponent);
        separator = " * ";
    }
    fputs(*separator == '\0' ? "1\n" : "\n", stderr);
}

void watch_end(arith *ar, watch *w, bool interrupted) {
    enum { ECHO_WIDTH = sizeof "^C" - 1 };
    timer_stop(&w->ticker.timer);
    if (w->shown > 0 || (interrupted && isatty(STDERR_FILENO)))
        fprintf(stderr, "\r%*s\r", (int)w->shown + (interrupted ? ECHO_WIDTH : 0), "");
    fflush(stderr);
    if (w->defers_death) { /* from here a second Ctrl-C cuts a long report short */
        signal(SIGINT, SIG_DFL);
        heed(ar, w->cancel, w->must_stay_interruptible);
    }
    if (interrupted) {
        report("primes so far: ", &w->state->primes);
        report("not yet split: ", &w->state->unsplit);
    }
    if (doomed)
        raise(SIGINT);
}
