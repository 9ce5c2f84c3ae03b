/* libdot's sums and products on each engine, against GMP's mpn functions. */
#include "base/memory.h"
#include "cli/bench/suite.h"
#include "cli/bench/table.h"
#include "integer/limbs.h"
#include "libdot-gmp/own.h"

#include <gmp.h>
#include <string.h>

enum { MOST_RACERS = 8, LINE_LIMBS = 8 };
static const double SECONDS_A_ROW = 0.08;

/* Each list ends with 0. */
static const size_t sum_bits[] = {64,   128,  192,   256,   384,    512,     1024,     2048,
                                  4096, 8192, 30000, 60000, 400000, 4000000, 50000000, 0};
static const size_t product_bits[] = {64,     128,    192,     256,     384,      512,
                                      1024,   2048,   4096,    8192,    16384,    40000,
                                      120000, 400000, 1000000, 7000000, 50000000, 0};

/* One racer's view of the work. */
typedef struct job {
    dot_ctx *ctx; /* NULL for GMP */
    dot_limb *r;
    const dot_limb *a, *b;
    size_t n;
    dot_status status;
} job;

/* The operands are copied out, so that the loop costs both sides as little as it can, and each
 * loop starts a cache line, so that where the linker puts it favours neither. */
#define TIMED(name, call)                                                          \
    __attribute__((aligned(64))) static bool name(void *state, uint64_t repeats) { \
        job j = *(job *)state;                                                     \
        for (; repeats > 0 && j.status == DOT_OK; repeats--)                       \
            (call);                                                                \
        ((job *)state)->status = j.status;                                         \
        return j.status == DOT_OK;                                                 \
    }

TIMED(gmp_add, j.r[j.n] = mpn_add_n(j.r, j.a, j.b, (mp_size_t)j.n))
TIMED(gmp_sub, j.r[j.n] = mpn_sub_n(j.r, j.a, j.b, (mp_size_t)j.n))
TIMED(gmp_mul, DOT_GMP_OWN(mul_n)(j.r, j.a, j.b, (mp_size_t)j.n))
TIMED(gmp_sqr, DOT_GMP_OWN(sqr)(j.r, j.a, (mp_size_t)j.n))
TIMED(our_add, j.r[j.n] = dot_add(j.ctx, j.r, j.a, j.n, j.b, j.n))
TIMED(our_sub, j.r[j.n] = dot_sub(j.ctx, j.r, j.a, j.n, j.b, j.n))
TIMED(our_mul, j.status = dot_mul(j.ctx, j.r, j.a, j.n, j.b, j.n))
TIMED(our_sqr, j.status = dot_sqr(j.ctx, j.r, j.a, j.n))

typedef struct operation {
    const char *title;
    bool (*gmp)(void *state, uint64_t repeats);
    bool (*ours)(void *state, uint64_t repeats);
    const size_t *bits;
} operation;

static const operation operations[] = {
    {"Add: dot_add against mpn_add_n", gmp_add, our_add, sum_bits},
    {"Subtract: dot_sub against mpn_sub_n", gmp_sub, our_sub, sum_bits},
    {"Multiply: dot_mul against mpn_mul_n", gmp_mul, our_mul, product_bits},
    {"Square: dot_sqr against mpn_sqr", gmp_sqr, our_sqr, product_bits},
};

/* GMP first. */
typedef struct entrants {
    const char *names[MOST_RACERS];
    dot_ctx *contexts[MOST_RACERS];
    size_t count;
} entrants;

static bool enter_engines(arith *ar, entrants *list, const char *only) {
    const char *name;
    for (size_t i = 0; list->count < MOST_RACERS && (name = dot_engine_name(i)) != NULL; i++) {
        if (only != NULL && strcmp(name, only) != 0)
            continue;
        const dot_status status = dot_ctx_new(&list->contexts[list->count], name, &mem_for_libdot);
        if (status == DOT_UNSUPPORTED_ENGINE)
            continue;
        if (!arith_check(ar, status))
            return false;
        dot_ctx_set_cancel(list->contexts[list->count], ar->cancel);
        list->names[list->count++] = name;
    }
    return true;
}

/* `limbs` holds six slots: two operands, the result, and a copy of GMP's. All racers use the same
 * addresses, so none is luckier in the cache. */
static bool run_row(arith *ar, const entrants *list, const operation *op, size_t n, dot_limb *limbs,
                    size_t slot) {
    dot_limb *const r = limbs + 2 * slot, *const expected = limbs + 4 * slot;
    uint64_t state = n;
    race_fill(limbs, 2 * slot, &state);
    job jobs[MOST_RACERS];
    racer racers[MOST_RACERS];
    for (size_t i = 0; i < list->count; i++) {
        jobs[i] = (job){list->contexts[i], r, limbs, limbs + slot, n, DOT_OK};
        racers[i] = (racer){.run = i == 0 ? op->gmp : op->ours, .state = &jobs[i]};
        memset(r, 0, 2 * n * sizeof *r);
        if (!racers[i].run(&jobs[i], 1))
            return arith_check(ar, jobs[i].status);
        if (i == 0)
            memcpy(expected, r, 2 * n * sizeof *r);
        else if (memcmp(expected, r, 2 * n * sizeof *r) != 0)
            return fault_raise(&ar->fault, "the %s engine disagrees with GMP on %zu limbs",
                               list->names[i], n);
    }
    race(racers, list->count, SECONDS_A_ROW);
    for (size_t i = 0; i < list->count; i++)
        if (!arith_check(ar, jobs[i].status))
            return false;
    table_row(racers, list->count, "%zu", n * LIMB_BITS);
    return arith_poll(ar);
}

static bool run_table(arith *ar, const entrants *list, const operation *op) {
    table_begin(op->title, "bits", list->names, list->count);
    bool ok = true;
    for (const size_t *bits = op->bits; ok && *bits != 0; bits++) {
        const size_t n = (*bits + LIMB_BITS - 1) / LIMB_BITS;
        const size_t slot = (n + LINE_LIMBS - 1) / LINE_LIMBS * LINE_LIMBS;
        dot_limb *limbs = mem_aligned(6 * slot * sizeof *limbs);
        ok = limbs != NULL ? run_row(ar, list, op, n, limbs, slot) : fault_no_memory(&ar->fault);
        mem_free(limbs);
    }
    return ok;
}

bool bench_kernels(arith *ar, const char *engine) {
    entrants list = {.names = {"GMP"}, .count = 1};
    bool ok = enter_engines(ar, &list, engine != NULL ? dot_ctx_engine(ar->dot) : NULL);
    for (size_t i = 0; ok && i < sizeof operations / sizeof *operations; i++)
        ok = run_table(ar, &list, &operations[i]);
    for (size_t i = 1; i < list.count; i++)
        dot_ctx_free(list.contexts[i]);
    return ok;
}
