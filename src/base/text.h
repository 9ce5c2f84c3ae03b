#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stddef.h>

/* Borrowed bytes, not terminated. */
typedef struct text {
    const char *bytes;
    size_t length;
} text;

#endif
