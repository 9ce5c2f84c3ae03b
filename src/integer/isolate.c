/* The child writes a report to a pipe, then the limbs of its result. */
#include "integer/isolate.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 50, ORPHAN_CHECK_SECONDS = 1 };

typedef struct report {
    fault fault; /* FAULT_NONE if the work succeeded */
    size_t size;
    bool negative;
} report;

/* ---- The child ---- */

static pid_t parent;

static void end_if_orphaned(int signal_number) {
    (void)signal_number;
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    alarm(ORPHAN_CHECK_SECONDS);
}

static void send_all(int pipe_end, const void *block, size_t bytes) {
    for (const char *next = block; bytes > 0;) {
        const ssize_t sent = write(pipe_end, next, bytes);
        if (sent < 0 && errno != EINTR)
            _exit(EXIT_FAILURE);
        if (sent > 0) {
            next += sent;
            bytes -= (size_t)sent;
        }
    }
}

static _Noreturn void serve(int pipe_end, const char *engine, isolated_work *work,
                            const void *argument) {
    /* If GMP runs out of memory here, it must not flush a copy of the parent's output. */
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        if (stream != pipe_end)
            close(stream);
    }
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = end_if_orphaned}, NULL);
    alarm(ORPHAN_CHECK_SECONDS);

    /* The parent's threads did not come along, so its arith is of no use. */
    arith own;
    big result = {0};
    report outcome = {0};
    const bool opened = arith_open(&own, engine, 1, NULL);
    arith_serve_gmp(&own);
    if (opened && work(&own, &result, argument)) {
        outcome.size = result.size;
        outcome.negative = result.negative;
    } else {
        outcome.fault = own.fault;
    }
    send_all(pipe_end, &outcome, sizeof outcome);
    send_all(pipe_end, result.limbs, outcome.size * sizeof(dot_limb));
    _exit(EXIT_SUCCESS);
}

/* ---- The parent ---- */

static bool receive_all(arith *ar, int pipe_end, void *block, size_t bytes) {
    for (char *next = block; bytes > 0;) {
        if (!arith_poll(ar))
            return false;
        if (poll(&(struct pollfd){.fd = pipe_end, .events = POLLIN}, 1, POLL_MILLISECONDS) <= 0)
            continue;
        const ssize_t got = read(pipe_end, next, bytes);
        if (got > 0) {
            next += got;
            bytes -= (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            /* Ctrl-C aside, only a lack of memory ends the child early. */
            return arith_poll(ar) && fault_no_memory(&ar->fault);
        }
    }
    return true;
}

static bool receive_result(arith *ar, int pipe_end, big *r) {
    report outcome;
    if (!receive_all(ar, pipe_end, &outcome, sizeof outcome))
        return false;
    if (outcome.fault.kind != FAULT_NONE) {
        ar->fault = outcome.fault;
        return false;
    }
    big result = {0};
    const bool ok = big_reserve(ar, &result, outcome.size) &&
                    receive_all(ar, pipe_end, result.limbs, outcome.size * sizeof(dot_limb));
    if (ok) {
        result.size = outcome.size;
        result.negative = outcome.negative;
        big_swap(r, &result);
    }
    big_free(&result);
    return ok;
}

bool big_isolate(arith *ar, big *r, isolated_work *work, const void *argument, bool may_be_slow) {
    int ends[2];
    if (!may_be_slow || !ar->must_stay_interruptible || pipe(ends) != 0)
        return work(ar, r, argument);
    parent = getpid();
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        serve(ends[1], dot_ctx_engine(ar->dot), work, argument);
    }
    close(ends[1]);
    /* An answer that Ctrl-C must wait for is better than none. */
    const bool ok = child < 0 ? work(ar, r, argument) : receive_result(ar, ends[0], r);
    if (child > 0) {
        kill(child, SIGKILL);
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    close(ends[0]);
    return ok;
}
