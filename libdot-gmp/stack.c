#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for pthread_getattr_np */
#include "libdot-gmp/stack.h"

#include "libdot-gmp/shelter.h"

#include <pthread.h>
#include <stdint.h>

/* The largest frames of a product come to about 60 KiB together. */
enum { NEEDED_BYTES = 112 << 10 };

typedef struct stack_bounds {
    uintptr_t low, high;
    bool were_sought;
} stack_bounds;

static __attribute__((tls_model("initial-exec"))) _Thread_local stack_bounds bounds;

static __attribute__((noinline)) void seek_bounds(void) {
    dot_gmp_shelter shelter;
    dot_gmp_enter_shelter(&shelter);
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *low;
        size_t size;
        if (pthread_attr_getstack(&attributes, &low, &size) == 0)
            bounds = (stack_bounds){(uintptr_t)low, (uintptr_t)low + size, true};
        pthread_attr_destroy(&attributes);
    }
    bounds.were_sought = true;
    dot_gmp_leave_shelter(&shelter);
}

bool dot_gmp_has_stack(void) {
    if (!bounds.were_sought)
        seek_bounds();
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    return here >= bounds.low + NEEDED_BYTES && here < bounds.high;
}
