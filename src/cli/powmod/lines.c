#include "cli/powmod/lines.h"

#include "base/memory.h"

#include <string.h>

enum { LEAST_SPACE = 1 << 16 };

byte_range lines_space(lines *in) {
    if (in->start > 0) {
        memmove(in->bytes, in->bytes + in->start, in->used - in->start);
        in->used -= in->start;
        in->scanned -= in->start;
        in->start = 0;
    }
    if (!MEM_GROW(in->bytes, in->room, in->used + LEAST_SPACE))
        return (byte_range){NULL, 0};
    return (byte_range){in->bytes + in->used, in->room - in->used};
}

void lines_received(lines *in, size_t count) {
    in->used += count;
    in->ended = count == 0;
}

/* Moves `scanned` to the end of the line or of the bytes; true for the first. */
static bool find_end(lines *in) {
    if (in->after_return && in->start < in->used) {
        in->after_return = false;
        if (in->bytes[in->start] == '\n')
            in->scanned = ++in->start;
    }
    size_t at = in->scanned;
    while (at < in->used && in->bytes[at] != '\n' && in->bytes[at] != '\r')
        at++;
    in->scanned = at;
    return at < in->used;
}

line_status lines_next(lines *in, byte_range *line) {
    while (true) {
        const bool whole = find_end(in), was_skipping = in->skipping;
        const size_t start = in->start, length = in->scanned - start;
        const bool too_long = length > in->longest;
        if (!whole && (length == 0 || !(in->ended || too_long || was_skipping)))
            return LINE_NONE;
        if (whole)
            in->after_return = in->bytes[in->scanned++] == '\r';
        in->start = in->scanned;
        in->skipping = !whole;
        if (!was_skipping) {
            in->number++;
            *line = (byte_range){in->bytes + start, length};
            return too_long ? LINE_OVER_LIMIT : LINE_READY;
        }
    }
}

void lines_free(lines *in) {
    mem_free(in->bytes);
}
