#include "integer/arith.h"

#include "base/memory.h"
#include "base/platform.h"
#include "integer/internal.h"
#include "libdot-gmp/loan.h"

#include <stdio.h>
#include <string.h>

enum { UNTRIMMED_LIMBS = 1 << 14 };

static const volatile sig_atomic_t never_cancelled = 0;

static void *libdot_allocate(void *user, size_t bytes) {
    (void)user;
    return mem_aligned(bytes);
}

static void libdot_release(void *user, void *block, size_t bytes) {
    (void)user;
    (void)bytes;
    mem_free(block);
}

const dot_allocator mem_for_libdot = {libdot_allocate, libdot_release, NULL};

static bool refuse_engine(arith *ar, const char *engine, dot_status status) {
    char available[96] = "dot";
    for (size_t i = 0; dot_engine_name(i) != NULL; i++) {
        dot_ctx *trial = NULL;
        if (dot_ctx_new(&trial, dot_engine_name(i), &mem_for_libdot) != DOT_OK)
            continue;
        dot_ctx_free(trial);
        const size_t used = strlen(available);
        snprintf(available + used, sizeof available - used, ", %s", dot_engine_name(i));
    }
    return fault_raise(&ar->fault, "%s '%.60s' (available here: %s)",
                       status == DOT_UNKNOWN_ENGINE ? "unknown engine"
                                                    : "this CPU cannot run the engine",
                       engine, available);
}

static dot_gmp_loan loan_of(const arith *ar) {
    return ar != NULL ? (dot_gmp_loan){ar->dot, &mem_for_libdot} : (dot_gmp_loan){0};
}

void arith_serve_gmp(const arith *ar) {
    dot_gmp_lend(loan_of(ar));
}

bool arith_open(arith *ar, const char *engine, uint32_t threads,
                const volatile sig_atomic_t *cancel) {
    *ar = (arith){.cancel = cancel != NULL ? cancel : &never_cancelled, .huge_limbs = HUGE_LIMBS};
    dot_ctx *dot = NULL;
    const dot_status status = dot_ctx_new(&dot, engine, &mem_for_libdot);
    if (status == DOT_UNKNOWN_ENGINE || status == DOT_UNSUPPORTED_ENGINE)
        return refuse_engine(ar, engine, status);
    if (!arith_check(ar, status))
        return false;
    ar->dot = dot;
    dot_ctx_set_threads(dot, platform_threads(threads));
    if (threads == 0)
        dot_ctx_limit_threads(dot, platform_core_quota);
    dot_ctx_set_cancel(dot, cancel);
    return true;
}

static void free_caches(arith *ar) {
    if (ar->guest != NULL)
        ar->guest->release(ar, true);
    arith_free_caches(ar);
}

void arith_close(arith *ar) {
    const dot_gmp_loan loan = dot_gmp_lend(loan_of(NULL));
    if (loan.ctx != ar->dot)
        dot_gmp_lend(loan);
    free_caches(ar);
    dot_ctx_free(ar->dot);
    ar->dot = NULL;
}

void arith_trim(arith *ar) {
    if (ar->guest != NULL)
        ar->guest->release(ar, false);
    arith_shrink_caches(ar, UNTRIMMED_LIMBS);
    dot_ctx_trim(ar->dot);
}

void trim_if_huge(arith *ar, size_t limbs) {
    if (limbs < ar->huge_limbs)
        return;
    arith_trim(ar);
    platform_return_memory();
}

typedef struct branch {
    arith arith;
    arith_task *task;
    void *argument;
    bool ok;
} branch;

static void run_branch(dot_ctx *dot, void *argument) {
    branch *b = argument;
    b->arith.dot = dot;
    const dot_gmp_loan outer = dot_gmp_lend(loan_of(&b->arith));
    b->ok = b->task(&b->arith, b->argument);
    dot_gmp_lend(outer);
    free_caches(&b->arith);
}

bool arith_fork(arith *ar, arith_task *task, void *first, void *second, bool is_long) {
    if (!is_long || dot_ctx_threads(ar->dot) == 1)
        return task(ar, first) && task(ar, second);
    const arith shared = {.cancel = ar->cancel, .huge_limbs = ar->huge_limbs, .meter = ar->meter};
    branch branches[2] = {{shared, task, first, false}, {shared, task, second, false}};
    dot_fork(ar->dot, run_branch, &branches[0], &branches[1]);
    for (size_t i = 0; i < 2; i++) {
        if (!branches[i].ok) {
            ar->fault = branches[i].arith.fault;
            return false;
        }
    }
    return true;
}

bool arith_check(arith *ar, dot_status status) {
    switch (status) {
    case DOT_OK:
        return true;
    case DOT_NO_MEMORY:
        return fault_no_memory(&ar->fault);
    case DOT_CANCELLED:
        return fault_interrupted(&ar->fault);
    default:
        return fault_raise(&ar->fault, "libdot refused an argument");
    }
}
