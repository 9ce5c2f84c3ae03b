/* Small questions about bytes. None depends on the locale. */
#ifndef BASE_ASCII_H
#define BASE_ASCII_H

#include "base/text.h"

#include <stdint.h>

enum { NOT_A_DIGIT = 16 };

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static inline char ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c) {
    return is_lower(ascii_lower(c));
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

/* Without the white space at its ends. */
static inline text text_trimmed(text t) {
    while (t.length > 0 && (uint8_t)t.bytes[0] <= ' ' && is_one_of(t.bytes[0], " \t\r\n"))
        t = text_after(t, 1);
    while (t.length > 0 && (uint8_t)text_end(t)[-1] <= ' ' && is_one_of(text_end(t)[-1], " \t\r\n"))
        t.length--;
    return t;
}

#endif
