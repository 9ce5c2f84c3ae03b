/* `dotbc powmod [FILE...]`: feeds the files' rows to a window, and answers it when it is full or
 * the input pauses. Functions return false when the run must end, having said why. */
#include "command/command.h"

#include "base/complain.h"
#include "powmod/window.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_LINE_MIB = 256, LONGEST_PAUSE_MILLISECONDS = 20 };

typedef struct run {
    arith *ar;
    window window;
    big numbers[ROW_FIELDS];
    bool had_error;
} run;

typedef struct source {
    const char *name;
    int descriptor;
    lines lines;
    bool has_begun; /* so that no header may follow */
    bool is_abandoned;
} source;

static bool answer(run *r) {
    const bool ok = window_answer(r->ar, &r->window);
    if (!complain_unless_written())
        return false;
    if (!ok)
        complain("%s", r->ar->fault.message);
    return ok;
}

/* The rows before the fault still get their answers. */
static bool give_up(run *r, const source *s) {
    const fault cause = r->ar->fault;
    if (answer(r))
        complain_at(s->name, s->lines.number + (s->lines.number == 0), "%s", cause.message);
    return false;
}

static bool abandon(run *r, source *s, const char *reason) {
    complain("cannot read %s: %s", s->name, reason);
    r->had_error = s->is_abandoned = true;
    return true;
}

static bool take_line(run *r, source *s, line_status status, text line) {
    arith *ar = r->ar;
    if (s->lines.number == 1 && row_starts_utf16(line))
        return abandon(r, s, "it is UTF-16; save it as UTF-8, or pipe it through iconv -f UTF-16");
    row_kind kind = ROW_FAULTY;
    if (status == LINE_TOO_LONG)
        fault_set(&ar->fault, FAULT_ERROR, "the line is over the limit of %d MiB",
                  LONGEST_LINE_MIB);
    else
        kind = row_read(ar, r->numbers, line, !s->has_begun);
    s->has_begun |= kind != ROW_BLANK;
    if (kind == ROW_NAMES_OUT_OF_ORDER)
        return abandon(
            r, s, "its header shows another order; put the columns as base, exponent, modulus");
    if (kind == ROW_BLANK || kind == ROW_NAMES)
        return true;
    if (kind == ROW_FAULTY) {
        if (ar->fault.kind != FAULT_ERROR)
            return give_up(r, s);
        complain_at(s->name, s->lines.number, "%s", ar->fault.message);
        r->had_error = true;
    }
    if (!window_add(ar, &r->window, kind == ROW_NUMBERS ? r->numbers : NULL))
        return give_up(r, s);
    return !window_is_full(ar, &r->window) || answer(r);
}

/* A writer that is only a little behind gets a fraction of the time that the answers will take, so
 * batches fill and yet a short question is answered at once. */
static bool await_input(run *r, const source *s) {
    struct pollfd ends[] = {{.fd = s->descriptor, .events = POLLIN}, {.fd = STDOUT_FILENO}};
    const double grace = r->window.seconds * 1000 / 4;
    if (poll(ends, 1,
             grace < LONGEST_PAUSE_MILLISECONDS ? (int)grace : LONGEST_PAUSE_MILLISECONDS) > 0)
        return true;
    if (!answer(r))
        return false;
    const bool reader_left =
        poll(ends, 2, -1) > 0 && ends[0].revents == 0 && (ends[1].revents & (POLLERR | POLLHUP));
    return !reader_left;
}

static bool read_more(run *r, source *s) {
    if (!await_input(r, s))
        return false;
    const text space = lines_space(&s->lines);
    if (space.at == NULL)
        return fault_no_memory(&r->ar->fault) || give_up(r, s);
    if (!arith_poll(r->ar))
        return give_up(r, s);
    const ssize_t count = read(s->descriptor, space.at, space.length);
    if (count >= 0 || errno == EBADF) /* closed standard input is an empty one */
        lines_received(&s->lines, count > 0 ? (size_t)count : 0);
    else if (errno != EINTR && errno != EAGAIN)
        return abandon(r, s, strerror(errno));
    return true;
}

static bool read_source(run *r, source *s) {
    bool ok = true;
    while (ok && !s->is_abandoned) {
        text line;
        const line_status status = lines_next(&s->lines, &line);
        if (status == LINE_NONE && s->lines.ended)
            break;
        ok = status == LINE_NONE ? read_more(r, s) : take_line(r, s, status, line);
    }
    lines_free(&s->lines);
    return ok;
}

static bool read_operand(run *r, const char *path) {
    source s = {"<stdin>", STDIN_FILENO, {.longest = (size_t)LONGEST_LINE_MIB << 20}, false, false};
    if (strcmp(path, "-") == 0)
        return read_source(r, &s);
    s.name = path;
    s.descriptor = open(path, O_RDONLY);
    if (s.descriptor < 0)
        return abandon(r, &s, strerror(errno));
    const bool ok = read_source(r, &s);
    close(s.descriptor);
    return ok;
}

int command_powmod(arith *ar, const command_line *line) {
    run r = {.ar = ar, .window = {.base = line->base}};
    bool ok = line->operand_count > 0 || read_operand(&r, "-");
    for (size_t i = 0; ok && i < line->operand_count; i++)
        ok = read_operand(&r, line->operands[i]);
    ok = ok && answer(&r);
    window_free(&r.window);
    for (size_t i = 0; i < ROW_FIELDS; i++)
        big_free(&r.numbers[i]);
    return ok && !r.had_error ? EXIT_SUCCESS : EXIT_FAILURE;
}
