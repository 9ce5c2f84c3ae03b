/* What long arithmetic needs besides its operands. One thread uses one at a time. */
#ifndef INTEGER_ARITH_H
#define INTEGER_ARITH_H

#include "base/fault.h"
#include "dot.h"

/* How far a long job has come. Any thread may add to it or read it, atomically. */
typedef struct meter {
    uint64_t done; /* of the current stage, in units of 1 / METER_FULL */
} meter;

enum { METER_FULL = 1 << 30 };

struct arith;

/* The start of what a higher layer keeps between calls. `release` frees all of it when `closing`,
 * and otherwise whatever is large and idle. */
typedef struct arith_guest {
    void (*release)(struct arith *ar, bool closing);
} arith_guest;

typedef struct arith {
    dot_ctx *dot;
    const volatile sig_atomic_t *cancel; /* never NULL */
    /* Ctrl-C must work inside GMP and MPFR too, as at the prompt. */
    bool must_stay_interruptible;
    size_t huge_limbs; /* HUGE_LIMBS of thresholds.h, unless a test lowers it */
    meter *meter;      /* NULL unless someone watches */
    fault fault;
    struct arith_caches *caches; /* made on first use */
    arith_guest *guest;          /* NULL until that layer sets it */
} arith;

/* The memory of base/memory.h, for libdot. */
extern const dot_allocator mem_for_libdot;

/* A NULL engine is the default one, 0 threads is one for each core, and the flag may be NULL.
 * On failure the fault names the cause, and arith_close is still safe. */
bool arith_open(arith *ar, const char *engine, uint32_t threads,
                const volatile sig_atomic_t *cancel);
void arith_close(arith *ar);

/* Puts this arith's engine and threads under the calling thread's GMP and MPFR calls, until it is
 * closed. NULL brings plain GMP back. The tasks of arith_fork are served by their own. */
void arith_serve_gmp(const arith *ar);

/* Gives back large caches and scratch memory. Cheap when there are none. */
void arith_trim(arith *ar);

/* True for DOT_OK; otherwise records the fault. */
bool arith_check(arith *ar, dot_status status);

/* False, with the fault recorded, once the cancel flag is up. */
static inline bool arith_poll(arith *ar) {
    return __atomic_load_n(ar->cancel, __ATOMIC_RELAXED) == 0 || fault_interrupted(&ar->fault);
}

/* Tells the meter that this share of the current stage is done. */
static inline void arith_report(const arith *ar, double share) {
    if (ar->meter != NULL)
        __atomic_fetch_add(&ar->meter->done, (uint64_t)(share * METER_FULL), __ATOMIC_RELAXED);
}

/* Runs the task on both arguments: at once, each with an arith of its own, if the work `is_long`
 * and a thread is free. False if either failed. */
typedef bool arith_task(arith *ar, void *argument);
bool arith_fork(arith *ar, arith_task *task, void *first, void *second, bool is_long);

#endif
