/* Messages about a place in a program:
 *
 *     FILE:LINE:COLUMN: error: cause
 *         the source line
 *             ^
 *
 * Nothing here allocates. */
#ifndef RUNTIME_REPORT_H
#define RUNTIME_REPORT_H

#include "parser/source.h"
#include "runtime/printer.h"

typedef enum strictness { ALLOW_EXTENSIONS, WARN_OF_EXTENSIONS, REFUSE_EXTENSIONS } strictness;

typedef struct reporter {
    const source *text;
    printer *out; /* flushed first, so that output and messages keep their order */
    strictness strictness;
    size_t errors;
} reporter;

#define REPORT_FORMAT(at) __attribute__((cold, format(printf, at, (at) + 1)))

void report_error(reporter *r, span at, const char *format, ...) REPORT_FORMAT(3);
void report_warning(reporter *r, span at, const char *format, ...) REPORT_FORMAT(3);

/* One line, with no source. */
void report_note(reporter *r, span at, const char *format, ...) REPORT_FORMAT(3);

/* One line, with no place. */
void report_aside(const reporter *r, const char *label, const char *format, ...) REPORT_FORMAT(3);

/* Reports a use of what POSIX lacks as the strictness asks. False if it is refused. */
bool report_extension(reporter *r, span at, const char *feature);

#endif
