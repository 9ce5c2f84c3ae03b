/* Sorts powers by length, gives each run that fills enough lanes to the batch kernels, and lets the
 * threads take runs and lone powers from one queue, longest first. */
#include "base/memory.h"
#include "integer/limbs.h"
#include "theory/crew.h"
#include "theory/lone.h"
#include "theory/modular.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Outside these sizes even a full batch gains little or nothing on GMP. Tuned on an AMD Zen 3. */
enum { LEAST_BATCH_LIMBS = 4, MOST_BATCH_LIMBS = 384, MOST_RUN = 8 };
_Static_assert(MOST_BATCH_LIMBS <= DOT_BATCH_MAX_SIZE, "libdot must take every batch");

static const double COST_WORTH_A_THREAD = 2e5;

typedef struct entry {
    const modular_job *job;
    double cost;
    size_t batch_size; /* the modulus's, or 0 if it cannot join a batch */
    size_t run;        /* the entries that are done together from here; 0 inside a run */
} entry;

typedef struct queue {
    entry *entries;
    size_t count;
    size_t next; /* shared by the threads */
} queue;

static int longest_first(const void *first, const void *second) {
    const entry *a = first, *b = second;
    if (a->batch_size != b->batch_size)
        return a->batch_size < b->batch_size ? 1 : -1;
    return (a->cost < b->cost) - (a->cost > b->cost);
}

/* What a batch costs, in lone powers like this job, its longest. Where those would go to GMP, a
 * nearly full batch always counts as a gain, so that the scalar engine still runs its own kernels.
 */
static double batch_price(const arith *ar, const modular_job *job) {
    const double size = (double)job->modulus->size, speed = lone_speed(ar, job->base, job->modulus);
    const double against_gmp = 1.1 + 14 / size + size / 200;
    return speed > 1 ? against_gmp * speed
                     : fmin(against_gmp, 0.8 * (double)dot_batch_lanes(ar->dot));
}

/* How many of these entries to take at once, and 0 to take the first alone. */
static size_t batch_length(const arith *ar, const entry *entries, size_t count) {
    const size_t lanes = dot_batch_lanes(ar->dot);
    const big *longest_exponent = entries[0].job->exponent;
    double apart = 0;
    size_t run = 0;
    for (; run < count && run < lanes && run < MOST_RUN && entries[run].batch_size > 0; run++) {
        apart += entries[run].cost;
        if (big_bits(entries[run].job->exponent) > big_bits(longest_exponent))
            longest_exponent = entries[run].job->exponent;
    }
    const big *modulus = entries[0].job->modulus;
    const double together = batch_price(ar, entries[0].job) * lone_cost(longest_exponent, modulus);
    return apart >= together ? run : 0;
}

/* Returns the whole cost. */
static double plan(const arith *ar, queue *q, const modular_job *jobs) {
    double total = 0;
    for (size_t i = 0; i < q->count; i++) {
        const big *m = jobs[i].modulus;
        const bool suits =
            m->size >= LEAST_BATCH_LIMBS && m->size <= MOST_BATCH_LIMBS && m->limbs[0] % 2 == 1;
        q->entries[i] = (entry){&jobs[i], lone_cost(jobs[i].exponent, m), suits ? m->size : 0, 0};
        total += q->entries[i].cost;
    }
    qsort(q->entries, q->count, sizeof *q->entries, longest_first);
    for (size_t i = 0; i < q->count; i += q->entries[i].run) {
        entry *first = &q->entries[i];
        first->run = batch_length(ar, first, q->count - i);
        if (first->run == 0) {
            first->batch_size = 0;
            first->run = 1;
        }
    }
    return total;
}

/* limbs[0, modulus->size) = a number congruent to the base's magnitude. */
static bool fit_base(arith *ar, dot_limb *limbs, const modular_job *job) {
    const big *base = job->base;
    if (base->size > job->modulus->size) {
        if (!big_divide(ar, NULL, job->result, base, job->modulus))
            return false;
        base = job->result;
    }
    big_extract(limbs, job->modulus->size, base, 0);
    return true;
}

static bool deliver(arith *ar, const modular_job *job, const dot_limb *limbs) {
    const big power = big_view(limbs, job->modulus->size, false);
    const bool odd_exponent = job->exponent->size > 0 && job->exponent->limbs[0] % 2 == 1;
    if (job->base->negative && odd_exponent && power.size > 0)
        return big_sub(ar, job->result, job->modulus, &power);
    return big_copy(ar, job->result, &power);
}

static bool raise_batch(arith *ar, const entry *entries, size_t count) {
    dot_limb bases[MOST_RUN][MOST_BATCH_LIMBS], results[MOST_RUN][MOST_BATCH_LIMBS];
    dot_power powers[MOST_RUN] = {0};
    for (size_t i = 0; i < count; i++) {
        const modular_job *job = entries[i].job;
        if (!fit_base(ar, bases[i], job))
            return false;
        powers[i] = (dot_power){results[i],          bases[i],           job->exponent->limbs,
                                job->modulus->limbs, job->modulus->size, big_bits(job->exponent)};
    }
    bool ok = arith_check(ar, dot_batch_pow(ar->dot, powers, count, 0));
    for (size_t i = 0; ok && i < count; i++)
        ok = deliver(ar, entries[i].job, results[i]);
    return ok;
}

static bool raise_run(arith *ar, const entry *first) {
    const modular_job *job = first->job;
    if (first->batch_size > 0)
        return raise_batch(ar, first, first->run);
    return arith_poll(ar) && modular_pow(ar, job->result, job->base, job->exponent, job->modulus);
}

static bool work(arith *ar, void *shared) {
    queue *const q = shared;
    for (size_t i; (i = __atomic_fetch_add(&q->next, 1, __ATOMIC_RELAXED)) < q->count;)
        if (q->entries[i].run > 0 && !raise_run(ar, &q->entries[i]))
            return false;
    return true;
}

/* A slow lone power may need a child process, which only the calling thread should start. */
static bool raise_slow_ones(arith *ar, const queue *q) {
    for (entry *e = q->entries; e < q->entries + q->count; e++) {
        if (e->batch_size > 0 || !lone_may_fork(ar, e->job->exponent, e->job->modulus))
            continue;
        if (!raise_run(ar, e))
            return false;
        e->run = 0;
    }
    return true;
}

bool modular_pow_each(arith *ar, const modular_job *jobs, size_t count) {
    if (count == 1)
        return modular_pow(ar, jobs->result, jobs->base, jobs->exponent, jobs->modulus);
    queue q = {mem_zeroed(count, sizeof *q.entries), count, 0};
    if (q.entries == NULL)
        return fault_no_memory(&ar->fault);
    const double useful = 1 + plan(ar, &q, jobs) / COST_WORTH_A_THREAD;
    uint32_t threads = useful >= 2 ? dot_ctx_threads(ar->dot) : 1;
    if (threads > useful)
        threads = (uint32_t)useful;
    if (threads > count)
        threads = (uint32_t)count;
    const bool ok = (!ar->must_stay_interruptible || raise_slow_ones(ar, &q)) &&
                    crew_run_on(ar, work, &q, threads);
    mem_free(q.entries);
    return ok;
}
