/* Small questions about the bytes of a table. None depends on the locale. */
#ifndef TABLE_SCAN_H
#define TABLE_SCAN_H

#include "base/text.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { NOT_A_DIGIT = 16 };

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c) {
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static inline bool is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c) != NULL;
}

/* Up to base 16. */
static inline uint8_t digit_value(char c) {
    const uint8_t decimal = (uint8_t)(c - '0'), letter = (uint8_t)((c | 0x20) - 'a');
    return decimal < 10 ? decimal : letter < 6 ? (uint8_t)(letter + 10) : NOT_A_DIGIT;
}

/* Those at the start. */
static inline size_t count_digits(text t, uint32_t base) {
    size_t count = 0;
    while (count < t.length && digit_value(t.bytes[count]) < base)
        count++;
    return count;
}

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

/* Without the white space at its ends. */
static inline text text_trimmed(text t) {
    while (t.length > 0 && (uint8_t)t.bytes[0] <= ' ' && is_one_of(t.bytes[0], " \t\r\n"))
        t = text_after(t, 1);
    while (t.length > 0 && (uint8_t)text_end(t)[-1] <= ' ' && is_one_of(text_end(t)[-1], " \t\r\n"))
        t.length--;
    return t;
}

/* The quote that closes the one at `open`, or NULL. */
static inline const char *closing_quote(const char *open, const char *end) {
    for (const char *at = open + 1;; at += 2) {
        at = memchr(at, '"', (size_t)(end - at));
        if (at == NULL || at + 1 == end || at[1] != '"')
            return at;
    }
}

#endif
