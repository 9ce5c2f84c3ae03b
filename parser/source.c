#include "parser/source.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdint.h>
#include <string.h>

enum { BLOCK_BYTES = 1024 };

static const uint64_t NOT_ASCII = UINT64_C(0x8080808080808080);

/* Needs the counts of the blocks before the one that holds the last byte. */
static size_t characters_before(const source *s, size_t offset) {
    const size_t blocks = offset > 0 ? (offset - 1) / BLOCK_BYTES : 0;
    size_t count = blocks > 0 ? s->characters_through[blocks - 1] : 0;
    size_t i = blocks * BLOCK_BYTES;
    for (uint64_t eight; i + sizeof eight <= offset; i += sizeof eight) {
        memcpy(&eight, s->text + i, sizeof eight);
        if ((eight & NOT_ASCII) != 0)
            break;
        count += sizeof eight;
    }
    for (; i < offset; i++)
        count += !utf8_continues(s->text[i]);
    return count;
}

size_t source_characters(const source *s, span stretch) {
    return characters_before(s, stretch.end) - characters_before(s, stretch.start);
}

bool source_append(source *s, const char *file, size_t number, const char *bytes, size_t length) {
    length -= length > 0 && bytes[length - 1] == '\n';
    length -= length > 0 && bytes[length - 1] == '\r';
    const size_t start = s->length, end = start + length + 1;
    if (!MEM_GROW(s->text, s->room, end) || !MEM_GROW(s->lines, s->line_room, s->line_count + 1) ||
        !MEM_GROW(s->characters_through, s->block_room, end / BLOCK_BYTES))
        return false;
    s->lines[s->line_count++] = (source_line){file, number, start};
    memcpy(s->text + start, bytes, length);
    s->text[end - 1] = '\n';
    s->length = end;
    for (size_t block = start / BLOCK_BYTES; block < end / BLOCK_BYTES; block++)
        s->characters_through[block] = characters_before(s, (block + 1) * BLOCK_BYTES);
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
    mem_free(s->characters_through);
    *s = (source){0};
}
