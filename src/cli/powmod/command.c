/* `dotbc powmod [FILE...]`: feeds the files' rows to a window, and answers it when it is full or
 * the input pauses. Functions return false when the run must end, having said why. */
#include "cli/command.h"

#include "base/complain.h"
#include "cli/powmod/window.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_LINE_MIB = 256, LONGEST_PAUSE_MILLISECONDS = 20 };

typedef struct run {
    arith *ar;
    window window;
    big numbers[ROW_FIELDS];
    bool had_error;
} run;

typedef struct row_file {
    const char *name;
    int descriptor;
    lines lines;
    bool has_begun; /* so that no header may follow */
    bool is_abandoned;
} row_file;

static bool answer(run *r) {
    const bool ok = window_answer(r->ar, &r->window);
    if (!complain_unless_written())
        return false;
    if (!ok)
        complain("%s", r->ar->fault.message);
    return ok;
}

/* The rows before the fault still get their answers. */
static bool give_up(run *r, const row_file *f) {
    const fault cause = r->ar->fault;
    if (answer(r))
        complain_at(f->name, f->lines.number + (f->lines.number == 0), "%s", cause.message);
    return false;
}

static bool abandon(run *r, row_file *f, const char *reason) {
    complain("cannot read %s: %s", f->name, reason);
    r->had_error = f->is_abandoned = true;
    return true;
}

static bool take_line(run *r, row_file *f, line_status status, byte_range line) {
    arith *ar = r->ar;
    if (f->lines.number == 1 && row_starts_utf16(line))
        return abandon(r, f, "it is UTF-16; save it as UTF-8, or pipe it through iconv -f UTF-16");
    row_kind kind = ROW_FAULTY;
    if (status == LINE_OVER_LIMIT)
        fault_set(&ar->fault, FAULT_ERROR, "the line is over the limit of %d MiB",
                  LONGEST_LINE_MIB);
    else
        kind = row_read(ar, r->numbers, line, !f->has_begun);
    f->has_begun |= kind != ROW_BLANK;
    if (kind == ROW_NAMES_OUT_OF_ORDER)
        return abandon(
            r, f, "its header shows another order; put the columns as base, exponent, modulus");
    if (kind == ROW_BLANK || kind == ROW_NAMES)
        return true;
    if (kind == ROW_FAULTY) {
        if (ar->fault.kind != FAULT_ERROR)
            return give_up(r, f);
        complain_at(f->name, f->lines.number, "%s", ar->fault.message);
        r->had_error = true;
    }
    if (!window_add(ar, &r->window, kind == ROW_NUMBERS ? r->numbers : NULL))
        return give_up(r, f);
    return !window_is_full(ar, &r->window) || answer(r);
}

/* A writer that is only a little behind gets a fraction of the time that the answers will take, so
 * batches fill and yet a short question is answered at once. */
static bool await_input(run *r, const row_file *f) {
    struct pollfd ends[] = {{.fd = f->descriptor, .events = POLLIN}, {.fd = STDOUT_FILENO}};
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

static bool read_more(run *r, row_file *f) {
    if (!await_input(r, f))
        return false;
    const byte_range space = lines_space(&f->lines);
    if (space.at == NULL)
        return fault_no_memory(&r->ar->fault) || give_up(r, f);
    if (!arith_poll(r->ar))
        return give_up(r, f);
    const ssize_t count = read(f->descriptor, space.at, space.length);
    if (count >= 0 || errno == EBADF) /* closed standard input is an empty one */
        lines_received(&f->lines, count > 0 ? (size_t)count : 0);
    else if (errno != EINTR && errno != EAGAIN)
        return abandon(r, f, strerror(errno));
    return true;
}

static bool read_file(run *r, row_file *f) {
    bool ok = true;
    while (ok && !f->is_abandoned) {
        byte_range line;
        const line_status status = lines_next(&f->lines, &line);
        if (status == LINE_NONE && f->lines.ended)
            break;
        ok = status == LINE_NONE ? read_more(r, f) : take_line(r, f, status, line);
    }
    lines_free(&f->lines);
    return ok;
}

static bool read_operand(run *r, const char *path) {
    row_file f = {
        "<stdin>", STDIN_FILENO, {.longest = (size_t)LONGEST_LINE_MIB << 20}, false, false};
    if (strcmp(path, "-") == 0)
        return read_file(r, &f);
    f.name = path;
    struct stat file;
    if (stat(path, &file) == 0 && S_ISFIFO(file.st_mode) && !answer(r)) /* open() may wait */
        return false;
    f.descriptor = open(path, O_RDONLY);
    if (f.descriptor < 0)
        return abandon(r, &f, strerror(errno));
    const bool ok = read_file(r, &f);
    close(f.descriptor);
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
