#include "table/cells.h"

#include "base/ascii.h"
#include "base/likely.h"
#include "base/memory.h"

static inline bool is_padding(char c, separator between) {
    return is_blank(c) && (c != '\t' || between != '\t');
}

static inline const char *skip_padding(const char *at, const char *end, separator between) {
    while (at < end && is_padding(*at, between))
        at++;
    return at;
}

static inline const char *next_separator(const char *at, const char *end, separator between) {
    if (between == SEPARATOR_BLANKS) {
        while (at < end && !is_blank(*at))
            at++;
        return at;
    }
    const char *const found = memchr(at, between, (size_t)(end - at));
    return found != NULL ? found : end;
}

/* Between blanks, logs and R write a quote inside a cell as \". Gives the quote that closes such a
 * cell, or NULL if there is none, as after the path "C:\". */
static const char *unescaped_quote(const char *open, const char *end) {
    for (const char *at = open + 1; at < end; at += *at == '\\' && at + 1 < end ? 2 : 1)
        if (*at == '"')
            return at + 1 == end || is_blank(at[1]) ? at : NULL;
    return NULL;
}

/* Takes the cell that starts with the quote at *at, and leaves *at on the separator. With more text
 * after its closing quote, as in `"big" desk`, the cell is all of that as it stands. */
static RARE cells_status take_quoted(cell *r, const char **at, const char *end, separator between) {
    const char *const open = *at, *const close = closing_quote(open, end);
    if (close == NULL && between != SEPARATOR_BLANKS)
        return CELLS_OPEN;
    const bool may_be_escaped = between == SEPARATOR_BLANKS && close != NULL && close[-1] == '\\';
    const char *const true_close = may_be_escaped ? unescaped_quote(open, end) : NULL;
    if (true_close != NULL) {
        *r = (cell){text_between(open + 1, true_close), .is_quoted = true};
        *at = true_close + 1;
        return CELLS_READY;
    }
    *at = next_separator(close != NULL ? close + 1 : open, end, between);
    if (close != NULL && skip_padding(close + 1, *at, between) == *at) {
        const text inside = text_between(open + 1, close);
        *r = (cell){inside, true, text_has(inside, '"')};
        return CELLS_READY;
    }
    *r = (cell){.content = text_trimmed(text_between(open, *at))};
    return text_has(r->content, '\n') || text_has(r->content, '\r') ? CELLS_STRAY_QUOTE
                                                                    : CELLS_READY;
}

cells_status cells_split(cells *r, text line, separator between, size_t wanted) {
    const char *const end = text_end(line);
    r->kept = r->count = r->filled = r->label.length = 0;
    for (const char *at = line.bytes;; at++) {
        at = skip_padding(at, end, between);
        if (at == end && between == SEPARATOR_BLANKS)
            break;
        cell next = {.content = {at, 0}};
        if (UNLIKELY(at < end && *at == '"')) {
            r->last_quote = at;
            const cells_status status = take_quoted(&next, &at, end, between);
            if (status != CELLS_READY)
                return status;
        } else {
            const char *last = at = next_separator(at, end, between);
            while (last > next.content.bytes && is_blank(last[-1]))
                last--;
            next.content.length = (size_t)(last - next.content.bytes);
        }
        if (r->count++ < wanted) {
            if (!MEM_GROW(r->at, r->room, r->count))
                return CELLS_NO_MEMORY;
            r->at[r->kept++] = next;
        }
        if (next.content.length > 0) {
            r->filled = r->count;
            if (r->label.length == 0 && is_letter(next.content.bytes[0])) {
                r->label = next.content;
                r->label_column = r->count - 1;
            }
        }
        if (at == end)
            break;
    }
    return CELLS_READY;
}

bool cells_overflow(const cells *row, text line, separator between, size_t width) {
    if (row->count <= width || row->filled > width)
        return row->count > width;
    for (size_t i = 1; between == ',' && i + 1 < line.length; i++)
        if (line.bytes[i] == ',' && is_digit(line.bytes[i - 1]) && is_digit(line.bytes[i + 1]))
            return true;
    return false;
}

void cells_free(cells *c) {
    mem_free(c->at);
}
