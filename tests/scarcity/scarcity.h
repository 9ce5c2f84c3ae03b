/* Stands between the program and its memory and threads, by the linker's --wrap. */
#ifndef TESTS_SCARCITY_SCARCITY_H
#define TESTS_SCARCITY_SCARCITY_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct ration {
    _Atomic uint64_t requests;      /* so far */
    uint64_t first_refused;         /* counting from 1; 0 for none */
    bool stays_out;                 /* all after that one are refused too */
    volatile sig_atomic_t *cancels; /* if given, that request is granted and sets this instead */
} ration;

extern ration memory_ration, thread_ration;

/* Allocated and not yet freed. */
extern _Atomic int64_t live_blocks;

static inline bool has_refused(const ration *r) {
    return r->first_refused != 0 && r->requests >= r->first_refused;
}

#endif
