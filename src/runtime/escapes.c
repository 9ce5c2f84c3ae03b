#include "runtime/escapes.h"

#include <string.h>

text escapes_take(text *rest) {
    static const char letters[] = "abfnrtq\\", meanings[] = "\a\b\f\n\r\t\"\\";
    const text all = *rest;
    const char *const backslash = memchr(all.bytes, '\\', all.length);
    if (backslash != all.bytes) {
        const text plain = backslash != NULL ? text_between(all.bytes, backslash) : all;
        *rest = text_after(all, plain.length);
        return plain;
    }
    const bool has_letter = all.length > 1;
    *rest = text_after(all, has_letter ? 2 : 1);
    const char *const found = has_letter ? memchr(letters, all.bytes[1], sizeof letters - 1) : NULL;
    return found != NULL ? (text){&meanings[found - letters], 1} : (text){"", 0};
}
