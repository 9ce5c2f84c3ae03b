/* Walks the tree of nodes depth first, so that a node stays in the nearest cache that holds it from
 * its forward pass to its inverse one. Where both operands need a transform the fields go one
 * after another, so that the second needs room for only one of them. */
#include "ntt/convolve.h"

#include "context.h"
#include "ntt/digits.h"
#include "rounding.h"
#include "threads.h"

#include <string.h>

enum {
    BLOCK_BYTES = 32 << 10,  /* a node this short goes level by level, within the first cache */
    SHARE_BYTES = 128 << 10, /* a shorter array is not worth a second thread */
    MAX_RANGES = 128,        /* of the store */
    POLL_ELEMENTS = 1 << 14,
};

/* What the fields of a transform have in common. */
typedef struct whole_job {
    dot_ntt_plan plan;
    dot_ntt_field fields[NTT_PRIMES];
    size_t share_bytes; /* of an array in one task */
    /* The operands to load and transform. The first goes to `arrays`, a field after another, which
     * also take the result. Any second goes to `second_array`, which the fields take in turn. */
    const dot_ntt_operand *sources[2];
    size_t fresh_count;
    uint8_t *arrays, *second_array;
    const uint8_t *spectrum; /* what multiplies the first if there is no second, or NULL */
    bool cancelled;
} whole_job;

/* The work in one field. */
typedef struct job {
    whole_job *whole;
    dot_ntt_plan plan;
    size_t element_bytes;
    const dot_ntt_field *field;
    uint8_t *fresh[2];
    size_t fresh_count;
    const uint8_t *other; /* what multiplies the first, or NULL to stop after the transform */
} job;

/* Once true it stays so, even if the caller's flag is cleared. */
static bool stopped(const dot_ctx *ctx, whole_job *w) {
    if (dot_cancelled(ctx))
        __atomic_store_n(&w->cancelled, true, __ATOMIC_RELAXED);
    return __atomic_load_n(&w->cancelled, __ATOMIC_RELAXED);
}

/* ---- The tree ---- */

typedef struct node {
    const job *job;
    uint32_t level;
    size_t index;
} node;

static size_t bytes_at(const job *j, uint32_t level) {
    return (dot_ntt_elements(j->plan) >> level) * j->element_bytes;
}

/* The descendants of a node at a level. */
static dot_ntt_nodes nodes_under(const node *n, uint32_t level) {
    const dot_ntt_plan plan = n->job->plan;
    const uint32_t step = plan.levels - level >= 2 ? 2 : 1;
    return (dot_ntt_nodes){n->job->field,
                           level,
                           2 * step,
                           n->index << (level - n->level),
                           (size_t)1 << (level - n->level),
                           dot_ntt_elements(plan) >> (level + step)};
}

static void run_block(const node *n) {
    const job *j = n->job;
    const dot_ntt_ring *ring = j->plan.ring;
    const size_t at = n->index * bytes_at(j, n->level);
    dot_ntt_nodes passes[NTT_MAX_DEPTH / 2 + 1];
    size_t count = 0;
    uint32_t level = n->level;
    do {
        passes[count++] = nodes_under(n, level);
        level += 2;
    } while (level < j->plan.levels);

    for (size_t i = j->fresh_count; i-- > 0;)
        for (size_t pass = 0; pass < count; pass++)
            ring->forward(&passes[pass], j->fresh[i] + at, passes[pass].part);
    if (j->other == NULL)
        return;
    uint8_t *r = j->fresh[0] + at;
    ring->multiply(&passes[count - 1], r, r, j->other + at);
    for (size_t pass = count; pass-- > 0;)
        ring->inverse(&passes[pass], r, passes[pass].part);
}

static void forward_columns(const node *n, size_t begin, size_t end) {
    const job *j = n->job;
    const dot_ntt_nodes nodes = nodes_under(n, n->level);
    const size_t at = n->index * bytes_at(j, n->level) + begin * j->element_bytes;
    for (size_t i = 0; i < j->fresh_count; i++)
        j->plan.ring->forward(&nodes, j->fresh[i] + at, end - begin);
}

static void inverse_columns(const node *n, size_t begin, size_t end) {
    const job *j = n->job;
    const dot_ntt_nodes nodes = nodes_under(n, n->level);
    const size_t at = n->index * bytes_at(j, n->level) + begin * j->element_bytes;
    if (j->other != NULL)
        j->plan.ring->inverse(&nodes, j->fresh[0] + at, end - begin);
}

static node child(const node *n, size_t which) {
    return (node){n->job, n->level + 2, 4 * n->index + which};
}

static void run_alone(const node *n) {
    if (bytes_at(n->job, n->level) <= BLOCK_BYTES) {
        run_block(n);
        return;
    }
    const size_t part = dot_ntt_elements(n->job->plan) >> (n->level + 2);
    forward_columns(n, 0, part);
    for (size_t i = 0; i < 4; i++) {
        const node below = child(n, i);
        run_alone(&below);
    }
    inverse_columns(n, 0, part);
}

/* ---- Stages: ranges of work that any thread may take ---- */

typedef void stage_step(const void *argument, size_t begin, size_t end);

typedef struct stage {
    whole_job *whole;
    stage_step *step;
    const void *argument;
} stage;

static void stage_task(dot_ctx *ctx, void *argument, size_t begin, size_t end) {
    const stage *s = argument;
    const uint64_t rounding = dot_swap_rounding(DOT_DEFAULT_ROUNDING);
    for (size_t at = begin; at < end && !stopped(ctx, s->whole); at += POLL_ELEMENTS)
        s->step(s->argument, at, end - at < POLL_ELEMENTS ? end : at + POLL_ELEMENTS);
    dot_swap_rounding(rounding);
}

static void run_stage(dot_ctx *ctx, stage s, size_t count, size_t grain) {
    dot_spread(ctx, stage_task, &s, count, grain);
}

/* How many of `count` positions go to one task, if each stands for so many elements. */
static size_t share_of(const dot_ctx *ctx, const whole_job *w, size_t count, size_t elements) {
    return ctx->threads > 1 ? w->share_bytes / dot_ntt_element_bytes(w->plan) / elements : count;
}

static void forward_step(const void *n, size_t begin, size_t end) {
    forward_columns(n, begin, end);
}

static void inverse_step(const void *n, size_t begin, size_t end) {
    inverse_columns(n, begin, end);
}

static void alone_step(const void *n, size_t begin, size_t end) {
    (void)begin;
    (void)end;
    run_alone(n);
}

static void run_node(dot_ctx *ctx, const node *n);

static void child_task(dot_ctx *ctx, void *parent, size_t which, size_t end) {
    (void)end;
    const node below = child(parent, which);
    run_node(ctx, &below);
}

static void run_node(dot_ctx *ctx, const node *n) {
    whole_job *w = n->job->whole;
    if (bytes_at(n->job, n->level) <= w->share_bytes || stopped(ctx, w)) {
        run_stage(ctx, (stage){w, alone_step, n}, 1, 1);
        return;
    }
    node parent = *n;
    const size_t part = dot_ntt_elements(w->plan) >> (n->level + 2);
    run_stage(ctx, (stage){w, forward_step, n}, part, share_of(ctx, w, part, 4));
    dot_spread(ctx, child_task, &parent, 4, 1);
    if (n->job->other != NULL)
        run_stage(ctx, (stage){w, inverse_step, n}, part, share_of(ctx, w, part, 4));
}

static void load_step(const void *argument, size_t begin, size_t end) {
    const job *j = argument;
    for (size_t i = 0; i < j->fresh_count; i++)
        dot_ntt_load_range(j->plan, j->field, j->fresh[i], j->whole->sources[i], begin, end);
}

static void run_fields(dot_ctx *ctx, void *whole, size_t begin, size_t end) {
    whole_job *w = whole;
    const size_t elements = dot_ntt_elements(w->plan);
    for (size_t field = begin; field < end; field++) {
        const size_t at = field * dot_ntt_field_bytes(w->plan);
        const job j = {.whole = w,
                       .plan = w->plan,
                       .element_bytes = dot_ntt_element_bytes(w->plan),
                       .field = &w->fields[field],
                       .fresh = {w->arrays + at, w->second_array},
                       .fresh_count = w->fresh_count,
                       .other = w->spectrum != NULL ? w->spectrum + at : w->second_array};
        run_stage(ctx, (stage){w, load_step, &j}, elements, share_of(ctx, w, elements, 1));
        run_node(ctx, &(node){&j, 0, 0});
    }
}

typedef struct result {
    const whole_job *whole;
    dot_limb *r;
    size_t rn, range_length;
    dot_ntt_carries *carries;
} result;

static void store_step(const void *argument, size_t begin, size_t end) {
    const result *out = argument;
    const whole_job *w = out->whole;
    dot_ntt_store_range(w->plan, w->fields, out->r, out->rn,
                        &out->carries[begin / out->range_length], w->arrays, begin, end);
}

static dot_status store_in_ranges(dot_ctx *ctx, whole_job *w, const result *out, __int128 *carry) {
    const size_t elements = dot_ntt_elements(w->plan), length = out->range_length;
    memset(out->carries, 0, (elements + length - 1) / length * sizeof *out->carries);
    run_stage(ctx, (stage){w, store_step, out}, elements, length);
    if (w->cancelled)
        return DOT_CANCELLED;
    *carry = dot_ntt_settle(w->plan, out->r, out->rn, out->carries, length);
    return DOT_OK;
}

/* Out of line, so that a product on one thread does not need its stack. */
static __attribute__((noinline)) dot_status store_shared(dot_ctx *ctx, whole_job *w, result out,
                                                         __int128 *carry) {
    dot_ntt_carries carries[MAX_RANGES];
    out.carries = carries;
    while (out.range_length * MAX_RANGES < dot_ntt_elements(w->plan))
        out.range_length *= 2;
    return store_in_ranges(ctx, w, &out, carry);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): r is written through the result */
static dot_status store(dot_ctx *ctx, whole_job *w, dot_limb *r, size_t rn, __int128 *carry) {
    const size_t elements = dot_ntt_elements(w->plan);
    dot_ntt_carries carries;
    const result out = {w, r, rn, share_of(ctx, w, elements, 1), &carries};
    return out.range_length < elements ? store_shared(ctx, w, out, carry)
                                       : store_in_ranges(ctx, w, &out, carry);
}

/* ---- Whole jobs ---- */

/* The caller has set the operands and the arrays. Tasks shrink until there are about two for each
 * thread. A few threads work faster together in one field, whose array they keep in cache. */
static dot_status run_job(dot_ctx *ctx, whole_job *w, dot_ntt_plan plan) {
    const dot_status status = dot_ntt_fields(ctx, w->fields, plan.ring, plan.levels);
    if (status != DOT_OK)
        return status;
    const size_t bytes = dot_ntt_field_bytes(plan), fields = dot_ntt_field_count(plan);
    const size_t helpers = bytes > SHARE_BYTES ? dot_ctx_threads(ctx) - 1 : 0;
    w->plan = plan;
    w->cancelled = false;
    w->share_bytes = SHARE_BYTES;
    while (w->share_bytes > BLOCK_BYTES && 2 * helpers * w->share_bytes > 2 * SHARE_BYTES + bytes)
        w->share_bytes /= 2;
    if (helpers >= NTT_PRIMES && w->fresh_count == 1)
        dot_spread(ctx, run_fields, w, fields, 1);
    else
        run_fields(ctx, w, 0, fields);
    return w->cancelled ? DOT_CANCELLED : DOT_OK;
}

dot_status dot_ntt_transform(dot_ctx *ctx, dot_ntt_plan plan, void *spectrum,
                             const dot_ntt_operand *operand) {
    whole_job w;
    w.sources[0] = operand;
    w.fresh_count = 1;
    w.arrays = spectrum;
    w.spectrum = w.second_array = NULL;
    return run_job(ctx, &w, plan);
}

static size_t fresh_count(const dot_ntt_pair *pair) {
    return pair->a.spectrum != NULL || dot_ntt_is_square(pair) ? 1 : 2;
}

static size_t scratch_bytes(dot_ntt_plan plan, const dot_ntt_pair *pair) {
    return (dot_ntt_field_count(plan) - 1 + fresh_count(pair)) * dot_ntt_field_bytes(plan);
}

static dot_status convolve(dot_ctx *ctx, dot_ntt_plan plan, dot_limb *r, size_t rn, __int128 *carry,
                           const dot_ntt_pair *pair, uint8_t *scratch) {
    whole_job w;
    w.sources[0] = &pair->b;
    w.sources[1] = &pair->a;
    w.fresh_count = fresh_count(pair);
    w.arrays = scratch;
    w.second_array = scratch + dot_ntt_spectrum_bytes(plan);
    w.spectrum = dot_ntt_is_square(pair) ? scratch : pair->a.spectrum;
    const dot_status status = run_job(ctx, &w, plan);
    return status == DOT_OK ? store(ctx, &w, r, rn, carry) : status;
}

dot_status dot_ntt_convolve(dot_ctx *ctx, dot_ntt_plan plan, dot_limb *r, size_t rn,
                            __int128 *carry, const dot_ntt_pair *pair, void *scratch) {
    if (scratch != NULL)
        return convolve(ctx, plan, r, rn, carry, pair, scratch);
    scratch = dot_scratch(ctx, scratch_bytes(plan, pair));
    if (scratch == NULL)
        return DOT_NO_MEMORY;
    const dot_status status = convolve(ctx, plan, r, rn, carry, pair, scratch);
    if (ctx->scratch_bytes > ctx->shared->retained_bytes)
        dot_ctx_trim(ctx);
    return status;
}
