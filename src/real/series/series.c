/* Binary splitting. Two runs of terms join as
 *
 *     P = P1 P2,   Q = Q1 Q2,   T = T1 Q2 + P1 T2
 *
 * Short runs first cancel what P1 and Q2 have in common. Long runs instead cut each number to the
 * limbs that can still reach the result: the later a run starts, the fewer. */
#include "real/series/series.h"

#include "base/memory.h"
#include "base/platform.h"
#include "integer/limbs.h"
#include "integer/multiplier.h"
#include "integer/thresholds.h"
#include "real/series/run.h"

#include <math.h>

enum {
    /* One limb covers a(k) / a(0) and the number of cuts; a cut itself may lose nearly one more. */
    GUARD_LIMBS = 3,
    /* The rest were tuned on an AMD Zen 3. */
    LEAF_BITS = 2400,
    LONGEST_CANCELLED = 2400,
    /* Cancelling costs one level and helps those above, so it stops this far from the top. */
    CANCELLED_SHARE = 60,
    TASKS_PER_THREAD = 16,
    /* Runs that are worked on at once come to about the length of the result over this. */
    FORKED_SHARE = 4,
    /* A thread that takes a run keeps about 2 MB. Two may, and one more for each so many limbs. */
    LIMBS_PER_THREAD = 1 << 15,
    KEPT_BUFFER_LIMBS = 1 << 13
};

typedef struct plan {
    const series *series;
    size_t limbs;
    uint64_t leaf_terms, cancelled_terms;
    size_t least_forked_limbs, most_forked_limbs, most_threads;
    double limbs_per_term;
    double share_per_term; /* of the whole work, for one term on one level */
    sieve sieve;
} plan;

/* The buffers of one depth of the tree, which all its joins reuse. */
typedef struct level {
    run halves[2];
    big scratch[2];
    struct level *below[2]; /* the second serves a half that may run on another thread */
    uint32_t tallies[];
} level;

typedef struct task {
    const plan *plan;
    uint64_t first, end;
    bool needs_p; /* false for the series' last runs */
    run *result;
    level **level;
} task;

/* ---- Sizes ---- */

/* About log2 |f(k)|. */
static double polynomial_bits(const polynomial *f, double k) {
    double bits = big_log2(&f->constant);
    for (const linear *l = f->linears; l < f->linears + f->count; l++)
        bits += l->power * log2(l->slope * k + l->offset);
    return bits;
}

/* log2 Gamma(x) by Stirling's formula, less a constant: within 1 for x >= 1 / 6. */
static double gamma_bits(double x) {
    return (x - 0.5) * log2(x) - x * M_LOG2E;
}

/* log2 |f(1) f(2) ... f(k)|, within a few bits. */
static double product_bits(const polynomial *f, double k) {
    double bits = k * big_log2(&f->constant);
    for (const linear *l = f->linears; l < f->linears + f->count; l++) {
        const double start = 1 + (double)l->offset / l->slope;
        bits += l->power * (k * log2(l->slope) + gamma_bits(start + k) - gamma_bits(start));
    }
    return bits;
}

/* By how many limbs the terms before `first` have scaled down what follows. */
static size_t limbs_gained(const series *s, uint64_t first) {
    const double k = (double)(first - 1);
    const double bits = product_bits(&s->q, k) - product_bits(&s->p, k);
    return bits > 0 ? (size_t)(bits / LIMB_BITS) : 0;
}

static size_t limbs_needed_from(const plan *pl, uint64_t first) {
    return pl->limbs - least_size(pl->limbs, limbs_gained(pl->series, first)) + GUARD_LIMBS;
}

/* The first term that may be left out, with all that follow. */
static uint64_t end_of_terms(const series *s, size_t limbs) {
    uint64_t enough = 2;
    while (limbs_gained(s, enough) <= limbs)
        enough *= 2;
    for (uint64_t step = enough / 4; step > 0; step /= 2)
        if (limbs_gained(s, enough - step) > limbs)
            enough -= step;
    return enough;
}

/* ---- Buffers ---- */

/* Whether the buffers that went into a run are better given back than reused. */
static bool is_too_long_to_keep(const run *r) {
    return r->t.digits.size > KEPT_BUFFER_LIMBS;
}

static void run_free(run *r) {
    big_free(&r->p.digits);
    big_free(&r->q.digits);
    big_free(&r->t.digits);
}

static void level_free(level **slot) {
    level *lv = *slot;
    if (lv == NULL)
        return;
    for (size_t i = 0; i < 2; i++) {
        run_free(&lv->halves[i]);
        big_free(&lv->scratch[i]);
        level_free(&lv->below[i]);
    }
    mem_free(lv);
    *slot = NULL;
}

static bool need_level(arith *ar, level **slot, size_t primes) {
    if (*slot != NULL)
        return true;
    level *lv = mem_zeroed(1, sizeof *lv + 2 * primes * sizeof *lv->tallies);
    if (lv == NULL)
        return fault_no_memory(&ar->fault);
    for (size_t i = 0; i < 2; i++)
        lv->halves[i].removed.times = lv->tallies + i * primes;
    *slot = lv;
    return true;
}

/* ---- Joining ---- */

static bool divide_out(arith *ar, big *a, const big *common, big *spare) {
    if (!big_divide_exactly(ar, spare, a, common))
        return false;
    big_swap(a, spare);
    return true;
}

static bool cancel(arith *ar, const task *whole, uint64_t middle, level *lv) {
    run *left = &lv->halves[0];
    run *right = &lv->halves[1];
    big *common = &lv->scratch[0];
    const halves h = {whole->first, middle, whole->end, &left->removed, &right->removed};
    return sieve_common_factor(ar, common, &whole->result->removed, &whole->plan->sieve, &h) &&
           divide_out(ar, &left->p.digits, common, &lv->scratch[1]) &&
           divide_out(ar, &right->q.digits, common, &lv->scratch[1]);
}

/* The limbs that matter from the first term, the middle one and the end. */
typedef struct precisions {
    size_t first, middle, end;
} precisions;

/* T = T1 Q2 and Q = Q1 Q2, with Q2 transformed once. */
static bool multiply_by_right_q(arith *ar, run *r, const level *lv, precisions keep) {
    const scaled t1 = scaled_top(&lv->halves[0].t, keep.first);
    const scaled q1 = scaled_top(&lv->halves[0].q, keep.first);
    const scaled q2 = scaled_top(&lv->halves[1].q, keep.middle);
    const size_t size = greatest_size(t1.digits.size, q1.digits.size) + q2.digits.size;
    r->t.twos = t1.twos + q2.twos;
    r->q.twos = q1.twos + q2.twos;
    multiplier by_q2;
    const bool ok = multiplier_open(ar, &by_q2, &q2.digits, size, DOT_WHOLE, true) &&
                    multiplier_mul(ar, &r->t.digits, &by_q2, &t1.digits) &&
                    multiplier_mul(ar, &r->q.digits, &by_q2, &q1.digits);
    multiplier_close(ar, &by_q2);
    return ok;
}

static bool multiply_tops(arith *ar, scaled *r, const scaled *a, const scaled *b, size_t limbs) {
    const scaled a_top = scaled_top(a, limbs);
    const scaled b_top = scaled_top(b, limbs);
    return scaled_mul(ar, r, &a_top, &b_top);
}

static bool join(arith *ar, const task *whole, uint64_t middle, level *lv) {
    const plan *pl = whole->plan;
    precisions keep = {SIZE_MAX, SIZE_MAX, SIZE_MAX};
    if (whole->end - whole->first > pl->cancelled_terms)
        keep = (precisions){limbs_needed_from(pl, whole->first), limbs_needed_from(pl, middle),
                            limbs_needed_from(pl, whole->end)};
    else if (!cancel(ar, whole, middle, lv))
        return false;
    run *r = whole->result;
    run *left = &lv->halves[0];
    run *right = &lv->halves[1];
    scaled *second_part = &left->t; /* free by then */
    if (!multiply_by_right_q(ar, r, lv, keep))
        return false;
    if (is_too_long_to_keep(r)) {
        big_free(&left->q.digits);
        big_free(&right->q.digits);
    }
    return multiply_tops(ar, second_part, &left->p, &right->t, keep.middle) &&
           scaled_accumulate(ar, &r->t, second_part) &&
           (!whole->needs_p || multiply_tops(ar, &r->p, &left->p, &right->p, keep.end));
}

/* Whether many threads share a huge sum. Each of its longest runs then falls to other threads,
 * which would all come to hold its memory, so long blocks go back to the system as they are freed.
 */
static bool is_crowded(const arith *ar, const plan *pl) {
    return pl->limbs >= ar->huge_limbs && dot_ctx_threads(ar->dot) > 2;
}

static arith_task split;

static bool split_both(arith *ar, task *left, task *right, bool is_long) {
    if (!is_long)
        return split(ar, left) && split(ar, right);
    const uint32_t threads = dot_ctx_threads(ar->dot);
    dot_ctx_set_threads(ar->dot, (uint32_t)least_size(threads, left->plan->most_threads));
    const bool ok = arith_fork(ar, split, left, right, true);
    dot_ctx_set_threads(ar->dot, threads);
    return ok;
}

static bool split(arith *ar, void *argument) {
    const task *whole = argument;
    const plan *pl = whole->plan;
    const uint64_t count = whole->end - whole->first;
    if (!arith_poll(ar) || !need_level(ar, whole->level, pl->sieve.prime_count))
        return false;
    level *lv = *whole->level;
    if (count <= pl->leaf_terms)
        return run_by_terms(ar, whole->result, pl->series, whole->first, whole->end, lv->scratch);

    const uint64_t middle = whole->first + count / 2;
    const size_t limbs = (size_t)((double)count * pl->limbs_per_term);
    const bool is_long = limbs >= pl->least_forked_limbs && limbs <= pl->most_forked_limbs &&
                         is_worth_forking(ar, limbs);
    task left = {pl, whole->first, middle, true, &lv->halves[0], &lv->below[0]};
    task right = {pl, middle, whole->end, whole->needs_p, &lv->halves[1], &lv->below[is_long]};
    if (!split_both(ar, &left, &right, is_long))
        return false;
    level_free(&lv->below[1]);
    if (!is_crowded(ar, pl))
        trim_if_huge(ar, limbs);
    if (!join(ar, whole, middle, lv))
        return false;
    arith_report(ar, (double)count * pl->share_per_term);
    if (is_too_long_to_keep(whole->result))
        level_free(whole->level);
    return true;
}

/* The longest runs take turns, so that only one of them holds memory at a time, and the threads
 * share each of their products. A series that forks freely does so only in a huge sum. */
static void plan_forks(const arith *ar, plan *pl, size_t limbs, size_t threads) {
    pl->most_forked_limbs = pl->limbs < ar->huge_limbs ? limbs : ar->huge_limbs;
    pl->most_threads = threads;
    if (!pl->series->forks_freely) {
        const size_t share = greatest_size(pl->limbs / FORKED_SHARE, (size_t)2 * FORK_LIMBS);
        pl->most_forked_limbs = least_size(pl->most_forked_limbs, share);
        pl->most_threads = least_size(threads, 2 + pl->limbs / LIMBS_PER_THREAD);
    }
    pl->least_forked_limbs = pl->most_forked_limbs / (TASKS_PER_THREAD * pl->most_threads);
}

static bool make_plan(arith *ar, plan *pl, uint64_t terms) {
    const series *s = pl->series;
    const double term_bits = polynomial_bits(&s->q, (double)terms) + 1;
    pl->leaf_terms = (uint64_t)(LEAF_BITS / term_bits) + 1;
    pl->limbs_per_term = term_bits / LIMB_BITS;
    const size_t limbs = (size_t)((double)terms * pl->limbs_per_term);
    plan_forks(ar, pl, limbs, limbs >= FORK_LIMBS ? dot_ctx_threads(ar->dot) : 1);
    /* For reports of progress: each level of the tree goes over every term once. */
    const double levels = log2((double)terms / (double)pl->leaf_terms + 1) + 1;
    pl->share_per_term = 1 / ((double)terms * levels);
    const uint64_t longest = least_size(terms / CANCELLED_SHARE, LONGEST_CANCELLED);
    if (s->p.count == 0 || longest <= pl->leaf_terms || terms >= SIEVE_TERM_LIMIT)
        return true;
    pl->cancelled_terms = longest;
    return sieve_open(ar, &pl->sieve, s, longest);
}

static bool split_whole(arith *ar, task *whole) {
    if (!is_crowded(ar, whole->plan))
        return split(ar, whole);
    platform_return_memory_promptly(true);
    const bool ok = split(ar, whole);
    platform_return_memory_promptly(false);
    return ok;
}

bool series_sum(arith *ar, quotient *sum, const series *s, size_t limbs) {
    plan pl = {.series = s, .limbs = limbs};
    const uint64_t end = end_of_terms(s, limbs);
    const scaled first_term = {s->a_offset, 0};
    run all = {0};
    level *top = NULL;
    task whole = {&pl, 1, end, false, &all, &top};
    bool ok = make_plan(ar, &pl, end - 1) && split_whole(ar, &whole);
    level_free(&top);
    sieve_close(&pl.sieve);
    trim_if_huge(ar, limbs);
    ok = ok && scaled_mul(ar, &all.p, &all.q, &first_term) && scaled_accumulate(ar, &all.t, &all.p);
    big_free(&all.p.digits);
    *sum = (quotient){all.t, all.q};
    return ok;
}
