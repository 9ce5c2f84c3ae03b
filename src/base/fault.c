#include "base/fault.h"

#include "base/platform.h"

#include <stdarg.h>
#include <stdio.h>

/* Below this, trying is quicker than asking the system. */
static const double ALWAYS_TRIED_BYTES = 32 << 20;

void fault_set(fault *f, fault_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(f->message, sizeof f->message, format, arguments);
    va_end(arguments);
    f->kind = kind;
}

typedef struct amount {
    char text[32];
} amount;

static amount in_units(double bytes) {
    static const char *const units[] = {"MiB", "GiB", "TiB", "PiB", "EiB"};
    amount result = {"over 1000 EiB"};
    double count = bytes / (1 << 20);
    for (size_t i = 0; i < sizeof units / sizeof *units; i++, count /= 1024) {
        if (count < 1000) {
            snprintf(result.text, sizeof result.text, "%.1f %s", count, units[i]);
            break;
        }
    }
    return result;
}

bool fault_unless_fits(fault *f, double bytes, const char *what) {
    if (bytes < ALWAYS_TRIED_BYTES)
        return true;
    const double limit = (double)platform_memory_limit();
    return bytes <= limit ||
           fault_raise(f, "%s is too large: it needs %s of memory, and the limit is %s", what,
                       in_units(bytes).text, in_units(limit).text);
}
