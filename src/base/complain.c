#include "base/complain.h"

#include "base/text.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_MESSAGE = 1024, CONTROL_PICTURES = 0x80, DELETE_PICTURE = 0xA1 };

/* The bytes in the first character; 0 for a stray byte. */
static size_t utf8_sequence(const char *bytes, size_t length) {
    const uint8_t lead = (uint8_t)bytes[0];
    const size_t count = lead < 0x80 ? 1 : lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (count > length || lead > 0xF4)
        return 0;
    for (size_t i = 1; i < count; i++)
        if (!utf8_continues(bytes[i]))
            return 0;
    return count;
}

void complain_visibly(const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        const uint8_t lead = (uint8_t)bytes[at];
        const size_t count = utf8_sequence(bytes + at, length - at);
        if (count == 0 || (lead == 0xC2 && (uint8_t)bytes[at + 1] < 0xA0))
            fputs("\uFFFD", stderr);
        else if ((lead < ' ' && lead != '\t') || lead == 0x7F)
            fprintf(stderr, "\xE2\x90%c", lead == 0x7F ? DELETE_PICTURE : CONTROL_PICTURES + lead);
        else
            fwrite(bytes + at, 1, count, stderr);
        at += count + (count == 0);
    }
}

void complain_in_colour(const char *colour, const char *words) {
    const char *const no_colour = getenv("NO_COLOR"), *const terminal = getenv("TERM");
    const bool plain = (no_colour != NULL && no_colour[0] != '\0') ||
                       (terminal != NULL && strcmp(terminal, "dumb") == 0) ||
                       !isatty(STDERR_FILENO);
    if (plain)
        fputs(words, stderr);
    else
        fprintf(stderr, "\033[%sm%s\033[0m", colour, words);
}

void complain_with_label(const char *colour, const char *label, const char *format,
                         va_list arguments) {
    char message[LONGEST_MESSAGE];
    vsnprintf(message, sizeof message, format, arguments);
    complain_in_colour(colour, label);
    fputc(' ', stderr);
    complain_visibly(message, strlen(message));
    fputc('\n', stderr);
}

void complain(const char *format, ...) {
    fputs("dotbc: ", stderr);
    COMPLAIN_WITH_LABEL(COLOUR_OF_ERRORS, "error:", format);
}

void complain_mildly(const char *format, ...) {
    fputs("dotbc: ", stderr);
    COMPLAIN_WITH_LABEL(COLOUR_OF_WARNINGS, "warning:", format);
}

void complain_of_write(int error) {
    if (error != EPIPE)
        complain("cannot write the output: %s", strerror(error));
}

bool complain_unless_written(void) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    complain_of_write(errno);
    return false;
}
