#include "table/lines.h"

#include "base/ascii.h"
#include "base/likely.h"
#include "base/memory.h"

#include <assert.h>

enum { LEAST_SPACE = 1 << 16 };

char *lines_space(lines *in, size_t *room) {
    if (in->start > 0) {
        memmove(in->bytes, in->bytes + in->start, in->used - in->start);
        in->used -= in->start;
        in->scanned -= in->start;
        in->start = in->next_feed = in->next_return = 0;
    }
    if (!MEM_GROW(in->bytes, in->room, in->used + LEAST_SPACE))
        return NULL;
    *room = in->room - in->used;
    return in->bytes + in->used;
}

void lines_received(lines *in, size_t count) {
    in->used += count;
    in->ended = count == 0;
}

/* The first such byte from `scanned` on, or `used`. There is none before `known`. */
static inline size_t seek(const lines *in, size_t known, char byte) {
    const size_t from = known > in->scanned ? known : in->scanned;
    if (from == in->used || in->bytes[from] == byte)
        return from;
    const char *const found = memchr(in->bytes + from, byte, in->used - from);
    return found != NULL ? (size_t)(found - in->bytes) : in->used;
}

/* Moves `scanned` to the end of the line or of the bytes; true for the first. */
static bool find_end(lines *in) {
    if (in->after_return && in->start < in->used) {
        in->after_return = false;
        if (in->bytes[in->start] == '\n')
            in->scanned = ++in->start;
    }
    in->next_feed = seek(in, in->next_feed, '\n');
    in->next_return = seek(in, in->next_return, '\r');
    in->scanned = in->next_feed < in->next_return ? in->next_feed : in->next_return;
    return in->scanned < in->used;
}

/* Moves `scanned` past the closing quote, or as far as can be judged. A doubled one is no end. */
static bool find_closing_quote(lines *in) {
    while (true) {
        in->scanned = seek(in, 0, '"');
        const size_t left = in->used - in->scanned;
        if (left == 0 || (left == 1 && !in->ended))
            return false;
        in->scanned++;
        if (left == 1 || in->bytes[in->scanned] != '"')
            return true;
        in->scanned++;
    }
}

/* A quote that runs on too far is a stray one, which must not draw the whole stream into memory. */
static RARE line_status leave_quotes(lines *in) {
    const bool closed = find_closing_quote(in);
    const bool too_far = in->scanned - in->start - in->latest_length > (size_t)LONGEST_QUOTE_MIB
                                                                           << 20;
    if (!closed && !too_far && !in->ended)
        return LINE_NONE;
    in->in_quotes = false;
    if (closed && !too_far)
        return LINE_READY;
    in->scanned = in->start + in->latest_length;
    in->next_feed = in->next_return = 0;
    return LINE_UNCLOSED;
}

static text give_out(lines *in, size_t start, size_t length) {
    static const char byte_order_mark[] = "\uFEFF";
    const text line = {in->bytes + start, length};
    in->latest_start = start;
    in->latest_length = length;
    in->number += in->rejoining ? 0 : 1 + in->inner_ends;
    in->inner_ends = in->rejoining ? lines_count_ends(line) : 0;
    in->rejoining = false;
    return text_starts_with(line, byte_order_mark) ? text_after(line, strlen(byte_order_mark))
                                                   : line;
}

line_status lines_next(lines *in, text *line) {
    const line_status status = UNLIKELY(in->in_quotes) ? leave_quotes(in) : LINE_READY;
    while (status != LINE_NONE) {
        const bool whole = find_end(in), was_skipping = in->skipping;
        const size_t start = in->start, length = in->scanned - start;
        const bool too_long = length > in->longest;
        if (!whole && (length == 0 || !(in->ended || too_long || was_skipping)))
            break;
        if (whole)
            in->after_return = in->bytes[in->scanned++] == '\r';
        in->start = in->scanned;
        in->skipping = !whole;
        if (!was_skipping) {
            *line = give_out(in, start, length);
            return too_long ? LINE_OVER_LIMIT : status;
        }
    }
    return LINE_NONE;
}

void lines_rejoin(lines *in) {
    in->start = in->latest_start;
    in->scanned = in->start + in->latest_length;
    in->after_return = in->skipping = false;
    in->rejoining = in->in_quotes = true;
}

const char *lines_trouble(line_status status) {
    _Static_assert(LONGEST_LINE_MIB == 256, "the message gives the limit");
    assert(status == LINE_OVER_LIMIT || status == LINE_UNCLOSED);
    return status == LINE_OVER_LIMIT
               ? "the line is over the limit of 256 MiB"
               : "a cell starts with an unmatched quote; close it or delete it";
}

bool lines_are_utf16(const lines *in, text line) {
    return in->number == 1 &&
           (text_starts_with(line, "\xFF\xFE") || text_starts_with(line, "\xFE\xFF"));
}

size_t lines_count_ends(text t) {
    size_t count = 0;
    for (size_t i = 0; i < t.length; i++)
        count += t.bytes[i] == '\r' || (t.bytes[i] == '\n' && (i == 0 || t.bytes[i - 1] != '\r'));
    return count;
}

void lines_free(lines *in) {
    mem_free(in->bytes);
}
