/* How many cores pi could keep busy: a model, which runs on one.
 *
 * usage: span [DIGITS [THREADS [ROUNDS]]]
 *
 * The program plans for that many threads, but its dot_fork runs the two tasks in turn and times
 * them. Work is the sum of all the times. Span is the longest chain of them that no number of cores
 * could shorten, with a charge for each hand-over to another core. The model knows nothing of
 * memory bandwidth, shared caches or the kernel's locks, so a real machine gains less.
 *
 * The longest chain would gather every interrupt that the machine takes. So the run is repeated,
 * each time in a new process, and each step counts with the least time that it took. */
#include "base/memory.h"
#include "cli/pi/digits.h"
#include "integer/arith.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const double HANDOVER_SECONDS = 2e-6;

/* A step this long may have been off its core. */
static const double PREEMPTION_SECONDS = 100e-6;

static double work, span;
static uint64_t forks;

enum { MOST_STEPS = 1 << 27 };
static float *least_seconds; /* of each step, or 0; shared among the rounds */
static size_t steps;

static _Noreturn void fail(const char *reason) {
    fprintf(stderr, "span: %s\n", reason);
    exit(EXIT_FAILURE);
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The CPU time since the last call. Reading it takes longer than many a task, so this reads the
 * wall clock, and asks how long the thread was off its core only after a step that long. */
static double lap(void) {
    static double last, time_off;
    const double now = seconds_on(CLOCK_MONOTONIC);
    double seconds = now - last;
    last = now;
    if (seconds > PREEMPTION_SECONDS) {
        const double off = now - seconds_on(CLOCK_THREAD_CPUTIME_ID);
        seconds -= off - time_off;
        time_off = off;
    }
    return seconds > 0 ? seconds : 0;
}

/* The length of the chain that ends at this moment. */
static double span_so_far(void) {
    if (steps == MOST_STEPS)
        fail("too many forks to record");
    const float seconds = (float)lap();
    float *least = &least_seconds[steps++];
    if (*least == 0 || seconds < *least)
        *least = seconds;
    work += *least;
    return span += *least;
}

void __wrap_dot_fork(dot_ctx *ctx, dot_task *task, void *first, void *second); /* NOLINT */

void __wrap_dot_fork(dot_ctx *ctx, dot_task *task, void *first, void *second) { /* NOLINT */
    forks++;
    const double start = span_so_far();
    task(ctx, first);
    const double first_end = span_so_far();
    span = start + HANDOVER_SECONDS;
    task(ctx, second);
    if (span_so_far() < first_end)
        span = first_end;
}

static char *digits_of_pi(uint64_t places, uint32_t threads) {
    arith ar;
    char *text = NULL;
    if (arith_open(&ar, NULL, threads, NULL))
        text = pi_text(&ar, &(pi_request){.places = places, .base = 10});
    if (text == NULL)
        fail(ar.fault.message);
    arith_close(&ar);
    return text;
}

static char *time_round(uint64_t places, uint32_t threads) {
    lap();
    char *text = digits_of_pi(places, threads);
    span_so_far();
    return text;
}

static void time_round_in_child(uint64_t places, uint32_t threads) {
    const pid_t child = fork();
    if (child == 0) {
        mem_free(time_round(places, threads));
        _exit(EXIT_SUCCESS);
    }
    int status = EXIT_FAILURE;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
        fail("a round failed");
}

static void check(const char *text, uint64_t places) {
    enum { MOST_CHECKED_PLACES = 10000000 };
    const uint64_t checked = places < MOST_CHECKED_PLACES ? places : MOST_CHECKED_PLACES;
    char *expected = digits_of_pi(checked, 1);
    if (memcmp(text, expected, checked + 2) != 0)
        fail("the digits differ from those of one thread");
    mem_free(expected);
}

int main(int argc, char **argv) {
    const uint64_t places = argc > 1 ? strtoull(argv[1], NULL, 10) : 10000000;
    const uint32_t threads = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 64;
    const uint64_t rounds = argc > 3 ? strtoull(argv[3], NULL, 10) : 3;
    if (argc > 4 || places == 0 || threads < 2 || rounds == 0)
        fail("usage: span [DIGITS [THREADS [ROUNDS]]], with at least 2 threads");
    least_seconds = mmap(NULL, MOST_STEPS * sizeof *least_seconds, PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (least_seconds == MAP_FAILED)
        fail("out of memory");
    for (uint64_t i = 1; i < rounds; i++)
        time_round_in_child(places, threads);
    char *text = time_round(places, threads);
    printf("A model of pi to %ju digits, planned for %u threads, with %ju forks:\n"
           "work %.3f s, span %.4f s, work / span %.1f\n",
           (uintmax_t)places, threads, (uintmax_t)forks, work, span, work / span);
    check(text, places);
    mem_free(text);
    return EXIT_SUCCESS;
}
