#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Borrowed bytes, not terminated. */
typedef struct text {
    const char *bytes;
    size_t length;
} text;

static inline const char *text_end(text t) {
    return t.bytes + t.length;
}

static inline text text_between(const char *start, const char *end) {
    return (text){start, (size_t)(end - start)};
}

static inline text text_after(text t, size_t count) {
    return (text){t.bytes + count, t.length - count};
}

static inline bool text_has(text t, char c) {
    return t.length > 0 && memchr(t.bytes, c, t.length) != NULL;
}

static inline bool text_starts_with(text t, const char *prefix) {
    const size_t length = strlen(prefix);
    return t.length >= length && memcmp(t.bytes, prefix, length) == 0;
}

static inline bool text_same(text a, text b) {
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static inline bool text_is(text t, const char *string) {
    return text_same(t, (text){string, strlen(string)});
}

static inline bool utf8_continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

#endif
