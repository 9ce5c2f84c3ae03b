#include "runtime/printer.h"

#include "base/complain.h"
#include "base/memory.h"
#include "base/platform.h"
#include "runtime/escapes.h"

#include <errno.h>
#include <string.h>

/* Output this long is a fair place to notice Ctrl-C. */
enum { UNPOLLED_BYTES = 1 << 12 };

/* So few bytes are quicker put one by one than by a call of fwrite. */
enum { FEW_BYTES = 16 };

enum { KEPT_DIGITS = 1 << 20 };

static const size_t FEWEST_AT_AN_END = 8;

static void free_digits(printer *p) {
    mem_free(p->digits.bytes);
    p->digits = (num_text){0};
}

void printer_free(printer *p) {
    courier_recall(&p->courier);
    free_digits(p);
}

static bool write_failed(arith *ar, printer *p) {
    if (p->failure == 0)
        p->failure = errno;
    return fault_raise(&ar->fault, "cannot write the output: %s", strerror(p->failure));
}

bool printer_raw(arith *ar, printer *p, text bytes) {
    if (UNLIKELY(p->is_muted))
        return true;
    p->is_holding = true;
    if (bytes.length <= FEW_BYTES && !p->courier.timer.is_running) {
        FILE *const stream = p->stream;
        for (size_t i = 0; i < bytes.length; i++)
            if (putc_unlocked(bytes.bytes[i], stream) == EOF)
                return write_failed(ar, p);
        return true;
    }
    for (; bytes.length > UNPOLLED_BYTES; bytes.bytes += UNPOLLED_BYTES) {
        if (!printer_raw(ar, p, (text){bytes.bytes, UNPOLLED_BYTES}) || !arith_poll(ar))
            return false;
        bytes.length -= UNPOLLED_BYTES;
    }
    return fwrite(bytes.bytes, 1, bytes.length, p->stream) == bytes.length || write_failed(ar, p);
}

bool printer_newline(arith *ar, printer *p) {
    p->column = 0;
    if (UNLIKELY(p->is_muted || p->courier.timer.is_running))
        return printer_raw(ar, p, (text){"\n", 1});
    p->is_holding = true;
    return putc_unlocked('\n', p->stream) != EOF || write_failed(ar, p);
}

static void flush_stream(printer *p) {
    p->is_holding = false;
    if (fflush(p->stream) != 0 && p->failure == 0)
        p->failure = errno;
}

void printer_flush_quietly(printer *p) {
    courier_recall(&p->courier);
    if (p->failure == 0)
        p->failure = p->courier.failure;
    flush_stream(p);
}

/* A courier that is still waiting stays out, since a new thread for each flush would be dear. */
bool printer_flush(arith *ar, printer *p) {
    if (p->courier.is_waiting)
        flush_stream(p);
    else
        printer_flush_quietly(p);
    return p->failure == 0 || write_failed(ar, p);
}

bool printer_send_courier(arith *ar, printer *p) {
    p->is_holding = false;
    courier_send(&p->courier, p->stream);
    return p->courier.failure == 0 || printer_flush(ar, p);
}

static bool put_unbroken(arith *ar, printer *p, text piece) {
    p->column += piece.length;
    return printer_raw(ar, p, piece);
}

/* For a piece with no newline. A line is broken only when another byte has to follow. */
static bool put_wrapped(arith *ar, printer *p, text piece) {
    const uint64_t width = p->line_length - 2;
    while (p->line_length != 0 && piece.length > 0 && p->column + piece.length > width) {
        const size_t fitting = p->column < width ? width - p->column : 0;
        if (!printer_raw(ar, p, (text){piece.bytes, fitting}) ||
            !printer_raw(ar, p, (text){"\\\n", 2}))
            return false;
        p->column = 0;
        piece = (text){piece.bytes + fitting, piece.length - fitting};
        if (!arith_poll(ar))
            return false;
    }
    return put_unbroken(ar, p, piece);
}

/* Moves what stands before the first `mark` out of *rest, and drops the mark. */
static text split_at(text *rest, char mark, bool *found) {
    const char *const at = memchr(rest->bytes, mark, rest->length);
    const text before = {rest->bytes, at != NULL ? (size_t)(at - rest->bytes) : rest->length};
    *found = at != NULL;
    *rest = (text){rest->bytes + before.length + *found, rest->length - before.length - *found};
    return before;
}

bool printer_text(arith *ar, printer *p, text string) {
    while (string.length > 0) {
        bool ends_line;
        if (!put_wrapped(ar, p, split_at(&string, '\n', &ends_line)) ||
            (ends_line && !printer_newline(ar, p)))
            return false;
    }
    return true;
}

bool printer_unwrapped(arith *ar, printer *p, text string) {
    const uint32_t line_length = p->line_length;
    p->line_length = 0;
    const bool ok = printer_text(ar, p, string);
    p->line_length = line_length;
    return ok;
}

bool printer_escaped(arith *ar, printer *p, text string) {
    while (string.length > 0)
        if (!printer_text(ar, p, escapes_take(&string)))
            return false;
    return true;
}

bool printer_abridged(arith *ar, printer *p, text line, size_t columns) {
    static const char gap[] = " ... ";
    const size_t each = columns > strlen(gap) + 2 * FEWEST_AT_AN_END ? (columns - strlen(gap)) / 2
                                                                     : FEWEST_AT_AN_END;
    if (line.length <= columns || line.length <= 2 * each + strlen(gap))
        return printer_unwrapped(ar, p, line);
    size_t head = each, tail = line.length - each;
    while (head > 0 && utf8_continues(line.bytes[head]))
        head--;
    while (tail < line.length && utf8_continues(line.bytes[tail]))
        tail++;
    return printer_unwrapped(ar, p, (text){line.bytes, head}) &&
           put_unbroken(ar, p, (text){gap, strlen(gap)}) &&
           printer_unwrapped(ar, p, (text){line.bytes + tail, line.length - tail});
}

bool printer_overflows_screen(const printer *p, size_t bytes, bool may_wrap) {
    const terminal_size screen = platform_terminal_size();
    const bool wraps = may_wrap && p->line_length != 0 && p->line_length <= screen.columns;
    return bytes > (wraps ? p->line_length - 2 : screen.columns) * (screen.rows - 1);
}

void printer_trim(printer *p) {
    if (p->digits.room > KEPT_DIGITS)
        free_digits(p);
}

bool printer_digits(arith *ar, printer *p, bool may_wrap) {
    const text digits = {p->digits.bytes, p->digits.length};
    const bool ok = (may_wrap ? put_wrapped : put_unbroken)(ar, p, digits);
    printer_trim(p);
    return ok;
}

bool printer_number(arith *ar, printer *p, const num *a, uint32_t base, const num_style *style) {
    return num_format(ar, &p->digits, a, base, style) &&
           printer_digits(ar, p, printer_may_wrap(base, style));
}
