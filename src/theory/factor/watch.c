#include <stdarg.h> /* gmp.h declares its printing functions only after these two */
#include <stdio.h>

#include "theory/factor/watch.h"

#include "base/platform.h"
#include "integer/limbs.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_LINE = 200, LONGEST_SHOWN_BITS = 200 };

static const double QUIET_SECONDS = 1, TICK_SECONDS = 0.2;

/* ---- Progress ---- */

typedef struct line {
    char text[LONGEST_LINE];
} line;

/* What does not fit is lost. The format is GMP's. */
static void extend(line *l, const char *format, ...) {
    const size_t used = strlen(l->text);
    va_list arguments;
    va_start(arguments, format);
    gmp_vsnprintf(l->text + used, sizeof l->text - used, format, arguments);
    va_end(arguments);
}

static double digits_of(const big *a) {
    return floor(big_log2(a) * log10(2)) + 1;
}

/* The latest come first, as the end of the line may be cut off. */
static void list_primes(line *l, const powers *primes) {
    for (size_t i = primes->count; i-- > 0 && strlen(l->text) < LONGEST_LINE - 1;) {
        const power *const p = &primes->items[i];
        mpz_t view;
        extend(l, i == primes->count - 1 ? "; found " : " * ");
        if (big_bits(&p->base) > LONGEST_SHOWN_BITS)
            extend(l, "(%.0f digits)", digits_of(&p->base));
        else
            extend(l, "%Zd", big_as_mpz(view, &p->base));
        if (p->exponent > 1)
            extend(l, "^%" PRIu64, p->exponent);
    }
}

void watch_show(watch *w, const char *format, ...) {
    if (w == NULL || !w->at_terminal || platform_seconds() < w->due)
        return;
    const double now = platform_seconds(), seconds = floor(now - w->started);
    const powers *const unsplit = &w->state->unsplit;
    line effort, l = {""};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(effort.text, sizeof effort.text, format, arguments);
    va_end(arguments);
    extend(&l, "%.0f:%02.0f %.0f digits, %s", floor(seconds / 60), fmod(seconds, 60),
           digits_of(&unsplit->items[unsplit->count - 1].base), effort.text);
    list_primes(&l, &w->state->primes);
    const size_t room = platform_terminal_size().columns - 1;
    w->shown = least_size(greatest_size(w->shown, strlen(l.text)), room);
    fprintf(stderr, "\r%-*.*s", (int)w->shown, (int)w->shown, l.text);
    w->due = now + TICK_SECONDS;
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
    const double now = platform_seconds();
    struct sigaction action;
    *w = (watch){.state = state,
                 .at_terminal = isatty(STDERR_FILENO),
                 .started = now,
                 .due = now + QUIET_SECONDS,
                 .defers_death =
                     sigaction(SIGINT, NULL, &action) == 0 && action.sa_handler == SIG_DFL,
                 .cancel = ar->cancel,
                 .must_stay_interruptible = ar->must_stay_interruptible};
    if (w->defers_death) {
        heed(ar, &doomed, true);
        sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART},
                  NULL);
    }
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
    if (w->shown > 0 || (interrupted && w->at_terminal))
        fprintf(stderr, "\r%*s\r", (int)w->shown + (interrupted ? ECHO_WIDTH : 0), "");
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
