#include "parser/source.h"

#include "base/memory.h"

#include <string.h>

bool source_append(source *s, const char *file, size_t number, const char *bytes, size_t length) {
    length -= length > 0 && bytes[length - 1] == '\n';
    length -= length > 0 && bytes[length - 1] == '\r';
    if (!MEM_GROW(s->text, s->room, s->length + length + 1) ||
        !MEM_GROW(s->lines, s->line_room, s->line_count + 1))
        return false;
    s->lines[s->line_count++] = (source_line){file, number, s->length, ++s->serials};
    memcpy(s->text + s->length, bytes, length);
    s->length += length;
    s->text[s->length++] = '\n';
    return true;
}

void source_keep(source *s) {
    s->kept_lines = s->line_count;
}

void source_forget(source *s) {
    if (s->line_count > s->kept_lines) {
        s->length = s->lines[s->kept_lines].start;
        s->line_count = s->kept_lines;
    }
}

const source_line *source_line_at(const source *s, size_t offset, span *extent) {
    size_t first = 0, past = s->line_count;
    while (past - first > 1) {
        const size_t middle = first + (past - first) / 2;
        *(s->lines[middle].start <= offset ? &first : &past) = middle;
    }
    *extent = (span){s->lines[first].start,
                     (past < s->line_count ? s->lines[past].start : s->length) - 1};
    return &s->lines[first];
}

void source_free(source *s) {
    mem_free(s->text);
    mem_free(s->lines);
    *s = (source){0};
}
