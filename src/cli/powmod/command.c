/* `dotbc powmod [FILE...]`: feeds the files' rows to a window, and answers it when it is full or
 * the input pauses. Functions return false when the run must end, having said why. */
#include "cli/command.h"

#include "base/complain.h"
#include "base/memory.h"
#include "cli/powmod/window.h"
#include "table/lines.h"
#include "table/message.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONGEST_PAUSE_MILLISECONDS = 20,
    WAIT_FOR_HEADER_MILLISECONDS = 1000,
    MOST_TITLE_ROWS = 100,
    MOST_DOUBTS = 5
};

typedef struct run {
    arith *ar;
    window window;
    big numbers[ROW_FIELDS];
    bool had_error;
} run;

/* A bad row near the top, which is a title if a header that names the roles follows it. */
typedef struct held_row {
    size_t line;
    fault cause;
} held_row;

typedef enum stage {
    AT_TOP,
    SEEKING_HEADER, /* after rows that may all be titles */
    IN_BODY
} stage;

typedef struct row_file {
    const char *name;
    int descriptor;
    lines lines;
    row_reader reader;
    stage stage;
    bool has_numbers, has_unclear_header;
    held_row *held;
    size_t held_count, held_room;
    const char *doubts[MOST_DOUBTS]; /* the warnings given, each of which comes once */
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
        place_error((table_place){f->name, f->lines.number, 0}, "%s", cause.message);
    return false;
}

static bool abandon(run *r, row_file *f, const char *reason) {
    complain("cannot read %s: %s", f->name, reason);
    r->had_error = f->is_abandoned = true;
    return true;
}

static table_place place_of(const row_file *f, size_t line) {
    return (table_place){f->name, line, 0};
}

static bool add_row(run *r, row_file *f, big *numbers) {
    if (numbers != NULL && window_would_wait(&r->window, numbers) && !answer(r))
        return false;
    if (!window_add(r->ar, &r->window, numbers))
        return give_up(r, f);
    return !window_is_full(r->ar, &r->window) || answer(r);
}

static bool add_error(run *r, row_file *f, size_t line, const fault *cause) {
    place_error(place_of(f, line), "%s", cause->message);
    r->had_error = true;
    return add_row(r, f, NULL);
}

/* No header has come to excuse the rows at the top. */
static bool enter_body(run *r, row_file *f) {
    const size_t count = f->held_count;
    f->held_count = 0;
    f->stage = IN_BODY;
    if (f->has_unclear_header)
        return abandon(r, f,
                       "its header shows another order, or a column twice; name just one column "
                       "each base, exponent and modulus");
    for (size_t i = 0; i < count; i++)
        if (!add_error(r, f, f->held[i].line, &f->held[i].cause))
            return false;
    return true;
}

static bool take_faulty_row(run *r, row_file *f) {
    const held_row row = {f->lines.number, r->ar->fault};
    if (row.cause.kind != FAULT_ERROR)
        return give_up(r, f);
    if (f->stage == IN_BODY)
        return add_error(r, f, row.line, &row.cause);
    if (!MEM_GROW(f->held, f->held_room, f->held_count + 1))
        return fault_no_memory(&r->ar->fault) || give_up(r, f);
    f->held[f->held_count++] = row;
    f->stage = SEEKING_HEADER;
    return f->held_count <= MOST_TITLE_ROWS || enter_body(r, f);
}

/* A late header is an error, but if it names the roles it still tells the truth about what follows.
 */
static bool take_header(run *r, row_file *f, row_kind kind) {
    const bool is_named = kind == ROW_NAMED_HEADER;
    const bool is_in_time = is_named ? !f->has_numbers : f->stage == AT_TOP;
    if (is_named || (is_in_time && kind == ROW_POSITIONAL_HEADER))
        f->reader.layout = f->reader.offered;
    if (kind == ROW_UNCLEAR_HEADER && f->stage != IN_BODY)
        f->has_unclear_header = true;
    if (!is_in_time) {
        fault_set(&r->ar->fault, FAULT_ERROR,
                  "a header must be the first row; put # before it or the rows above");
        return take_faulty_row(r, f);
    }
    f->stage = is_named ? IN_BODY : SEEKING_HEADER;
    f->has_unclear_header &= !is_named;
    f->held_count = 0;
    return true;
}

static void warn_once(row_file *f, const char *doubt) {
    size_t i = 0;
    while (i < MOST_DOUBTS && f->doubts[i] != NULL && f->doubts[i] != doubt)
        i++;
    if (i < MOST_DOUBTS && f->doubts[i] == NULL) {
        f->doubts[i] = doubt;
        place_warning(place_of(f, f->lines.number), "%s", doubt);
    }
}

static bool take_line(run *r, row_file *f, line_status status, text line) {
    if (lines_are_utf16(&f->lines, line))
        return abandon(r, f, "it is UTF-16; " UTF16_ADVICE);
    if (status != LINE_READY) {
        fault_set(&r->ar->fault, FAULT_ERROR, "%s", lines_trouble(status));
        return take_faulty_row(r, f);
    }
    const row_kind kind = row_read(r->ar, &f->reader, r->numbers, line);
    if (kind == ROW_OPEN) {
        lines_rejoin(&f->lines);
        return true;
    }
    if (kind == ROW_FAULTY)
        return take_faulty_row(r, f);
    if (kind != ROW_NUMBERS && kind != ROW_BLANK)
        return take_header(r, f, kind);
    if (kind == ROW_NUMBERS && f->stage != IN_BODY && !enter_body(r, f))
        return false;
    if (f->is_abandoned)
        return true;
    if (f->reader.doubt != NULL)
        warn_once(f, f->reader.doubt);
    f->has_numbers |= kind == ROW_NUMBERS;
    return kind == ROW_BLANK || add_row(r, f, r->numbers);
}

/* A writer that is only a little behind gets a fraction of the time that the answers will take, so
 * batches fill and yet a short question is answered at once. */
static bool await_input(run *r, row_file *f) {
    struct pollfd ends[] = {{.fd = f->descriptor, .events = POLLIN}, {.fd = STDOUT_FILENO}};
    const double grace = r->window.seconds * 1000 / 4;
    if (poll(ends, 1,
             grace < LONGEST_PAUSE_MILLISECONDS ? (int)grace : LONGEST_PAUSE_MILLISECONDS) > 0)
        return true;
    if (!answer(r))
        return false;
    /* The writer of a bad first row may be waiting for its answer. */
    if (f->held_count > 0 && poll(ends, 1, WAIT_FOR_HEADER_MILLISECONDS) == 0 &&
        !(enter_body(r, f) && answer(r)))
        return false;
    if (f->is_abandoned)
        return true;
    const bool reader_left =
        poll(ends, 2, -1) > 0 && ends[0].revents == 0 && (ends[1].revents & (POLLERR | POLLHUP));
    return !reader_left;
}

static bool read_more(run *r, row_file *f) {
    if (!await_input(r, f))
        return false;
    if (f->is_abandoned)
        return true;
    size_t room;
    char *const space = lines_space(&f->lines, &room);
    if (space == NULL)
        return fault_no_memory(&r->ar->fault) || give_up(r, f);
    if (!arith_poll(r->ar))
        return give_up(r, f);
    const ssize_t count = read(f->descriptor, space, room);
    if (count >= 0 || errno == EBADF) /* closed standard input is an empty one */
        lines_received(&f->lines, count > 0 ? (size_t)count : 0);
    else if (errno != EINTR && errno != EAGAIN)
        return abandon(r, f, strerror(errno));
    return true;
}

static bool read_file(run *r, row_file *f) {
    bool ok = true;
    while (ok && !f->is_abandoned) {
        text line;
        const line_status status = lines_next(&f->lines, &line);
        if (status == LINE_NONE && f->lines.ended)
            break;
        ok = status == LINE_NONE ? read_more(r, f) : take_line(r, f, status, line);
    }
    ok = ok && (f->is_abandoned || enter_body(r, f));
    lines_free(&f->lines);
    row_reader_free(&f->reader);
    mem_free(f->held);
    return ok;
}

static bool read_operand(run *r, const char *path) {
    row_file f = {.name = "<stdin>",
                  .descriptor = STDIN_FILENO,
                  .lines = {.longest = (size_t)LONGEST_LINE_MIB << 20},
                  .reader = {.layout = USUAL_LAYOUT}};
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
    static char message_buffer[BUFSIZ];
    setvbuf(stderr, message_buffer, _IOLBF, sizeof message_buffer);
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
