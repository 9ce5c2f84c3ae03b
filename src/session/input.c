#include "session/input.h"

#include "base/memory.h"
#include "parser/parser.h"

#include <errno.h>
#include <string.h>
#include <sys/select.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 15, KEPT_BYTES = 1 << 18 };

static bool make_room(input *in, size_t bytes) {
    if (in->start > 0) {
        memmove(in->buffer, in->buffer + in->start, in->end - in->start);
        in->end -= in->start;
        in->start = 0;
    }
    return MEM_GROW(in->buffer, in->room, in->end + bytes) || fault_no_memory(&in->ar->fault);
}

bool input_append(input *in, text bytes) {
    if (!make_room(in, bytes.length + 1))
        return false;
    memcpy(in->buffer + in->end, bytes.bytes, bytes.length);
    in->end += bytes.length;
    return true;
}

/* Signals are held from the checks until the wait has begun, so none is missed. */
bool input_await(const input *in, bool (*has_news)(void)) {
    if (in->descriptor < 0 || in->descriptor >= FD_SETSIZE)
        return true;
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &usual);
    fd_set awaited;
    FD_ZERO(&awaited);
    FD_SET(in->descriptor, &awaited);
    const bool is_ready =
        !*in->ar->cancel && (has_news == NULL || !has_news()) &&
        (pselect(in->descriptor + 1, &awaited, NULL, NULL, NULL, &usual) >= 0 || errno != EINTR);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return is_ready;
}

/* Ctrl-C ends the wait, which read() alone would restart. */
static bool await(input *in) {
    if (!printer_flush(in->ar, in->out))
        return false;
    while (arith_poll(in->ar))
        if (input_await(in, NULL))
            return true;
    return false;
}

bool input_read(input *in, input_purpose purpose) {
    (void)purpose;
    if (!make_room(in, READ_BYTES) || !await(in))
        return false;
    const ssize_t count = read(in->descriptor, in->buffer + in->end, READ_BYTES);
    if (count < 0 && errno != EINTR && errno != EAGAIN && errno != EBADF)
        return fault_raise(&in->ar->fault, "cannot read %s: %s", in->name, strerror(errno));
    in->ended = count == 0 || (count < 0 && errno == EBADF);
    in->end += count > 0 ? (size_t)count : 0;
    return true;
}

static inline bool take_line(input *in, input_purpose purpose, text *line) {
    size_t length = 0; /* known to hold no newline */
    for (;;) {
        const size_t held = in->end - in->start;
        const char *const first = held > 0 ? in->buffer + in->start : "";
        const char *const newline = memchr(first + length, '\n', held - length);
        length = newline != NULL ? (size_t)(newline - first) + 1 : held;
        if (newline != NULL || in->ended) {
            *line = (text){first, length};
            in->start += length;
            in->lines_taken += length > 0;
            return true;
        }
        if (length > MAX_LINE_BYTES)
            return fault_raise(&in->ar->fault, "%s: " LINE_TOO_LONG, in->name);
        if (!in->fill(in, purpose))
            return false;
    }
}

bool input_line(input *in, input_purpose purpose, text *line) {
    if (in->is_in_data && !take_line(in, INPUT_DATA, line))
        return false;
    in->is_in_data = false;
    return take_line(in, purpose, line);
}

bool input_byte(void *self, int32_t *byte) {
    input *const in = self;
    while (in->start == in->end && !in->ended)
        if (!in->fill(in, INPUT_DATA))
            return false;
    *byte = in->start < in->end ? (uint8_t)in->buffer[in->start++] : EOF;
    in->lines_taken += *byte == '\n';
    in->is_in_data = *byte != '\n' && *byte != EOF;
    /* At a terminal, Ctrl-D ends only the read(). */
    in->ended &= !in->is_typed;
    return true;
}

bool input_bytes(void *self, char *bytes, size_t room, size_t *count) {
    input *const in = self;
    while (in->start == in->end && !in->ended)
        if (!in->fill(in, INPUT_DATA))
            return false;
    *count = in->end - in->start < room ? in->end - in->start : room;
    if (*count > 0)
        memcpy(bytes, in->buffer + in->start, *count);
    in->start += *count;
    return true;
}

void input_discard(input *in) {
    in->start = in->end = 0;
    in->is_in_data = false;
}

void input_trim(input *in) {
    const size_t held = in->end - in->start;
    if (LIKELY(in->room <= KEPT_BYTES) || held > in->room / 4)
        return;
    char *const shorter = mem_alloc(held + 1);
    if (shorter == NULL)
        return;
    memcpy(shorter, in->buffer + in->start, held);
    input_free(in);
    in->buffer = shorter;
    in->end = held;
    in->room = held + 1;
}

void input_free(input *in) {
    mem_free(in->buffer);
    in->buffer = NULL;
    in->start = in->end = in->room = 0;
}
