/* Why an operation failed. Every function that can fail returns false after filling one in. */
#ifndef BASE_FAULT_H
#define BASE_FAULT_H

#include <stdbool.h>
#include <stdint.h>

typedef enum fault_kind { FAULT_NONE, FAULT_ERROR, FAULT_NO_MEMORY, FAULT_INTERRUPTED } fault_kind;

typedef struct fault {
    fault_kind kind;
    char message[252];
} fault;

void fault_set(fault *f, fault_kind kind, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

/* These three are false, so that a caller can `return fault_raise(...)`. None allocates. */
#define fault_raise(f, ...) (fault_set((f), FAULT_ERROR, __VA_ARGS__), false)

static inline bool fault_no_memory(fault *f) {
    fault_set(f, FAULT_NO_MEMORY, "out of memory");
    return false;
}

static inline bool fault_interrupted(fault *f) {
    fault_set(f, FAULT_INTERRUPTED, "interrupted");
    return false;
}

/* Refuses work whose estimated peak, in bytes, is more than the process may use. The message names
 * `what` and both amounts. Small amounts cost one comparison. */
bool fault_unless_fits(fault *f, double bytes, const char *what);

#endif
