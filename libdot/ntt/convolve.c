/* Walks the tree of nodes depth first, so that a node stays in the nearest cache that holds it from
 * its forward pass to its inverse one. The fields go one after another, and the second operand
 * needs room for only one of them. */
#include "ntt/convolve.h"

#include "context.h"
#include "ntt/digits.h"
#include "rounding.h"
#include "threads.h"

#include <string.h>

enum {
    BLOCK_BYTES = 32 << 10,  /* a node this short goes level by level, within the first cache */
    SHARE_BYTES = 128 << 10, /* the least of an array that is worth a thread */
    MAX_RANGES = 32,         /* of the store */
    POLL_ELEMENTS = 1 << 14,
    RETAINED_BYTES = 128 << 20, /* more scratch than this goes back after each product */
};

typedef struct job {
    dot_ntt_plan plan;
    size_t element_bytes;
    dot_ntt_field fields[NTT_PRIMES];
    const dot_ntt_field *field; /* the one in hand */
    /* The arrays to load and transform. The first also takes the result. */
    const dot_ntt_operand *sources[2];
    uint8_t *fresh[2];
    size_t fresh_count;
    const uint8_t *other; /* what multiplies the first, or NULL to stop after the transform */
    bool cancelled;
} job;

/* Once true it stays so, even if the caller's flag is cleared. */
static bool stopped(const dot_ctx *ctx, job *j) {
    if (dot_cancelled(ctx))
        __atomic_store_n(&j->cancelled, true, __ATOMIC_RELAXED);
    return __atomic_load_n(&j->cancelled, __ATOMIC_RELAXED);
}

/* ---- The tree ---- */

typedef struct node {
    job *job;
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
    job *job;
    stage_step *step;
    const void *argument;
} stage;

static void stage_task(dot_ctx *ctx, void *argument, size_t begin, size_t end) {
    const stage *s = argument;
    const uint64_t rounding = dot_swap_rounding(DOT_DEFAULT_ROUNDING);
    for (size_t at = begin; at < end && !stopped(ctx, s->job); at += POLL_ELEMENTS)
        s->step(s->argument, at, end - at < POLL_ELEMENTS ? end : at + POLL_ELEMENTS);
    dot_swap_rounding(rounding);
}

static void run_stage(dot_ctx *ctx, stage s, size_t count, size_t grain) {
    dot_spread(ctx, stage_task, &s, count, grain);
}

static size_t share_of(const dot_ctx *ctx, const job *j, size_t count, size_t parts) {
    return ctx->threads > 1 ? SHARE_BYTES / j->element_bytes / parts : count;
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
    job *j = n->job;
    if (bytes_at(j, n->level) <= SHARE_BYTES || stopped(ctx, j)) {
        run_stage(ctx, (stage){j, alone_step, n}, 1, 1);
        return;
    }
    node parent = *n;
    const size_t part = dot_ntt_elements(j->plan) >> (n->level + 2);
    run_stage(ctx, (stage){j, forward_step, n}, part, share_of(ctx, j, part, 4));
    dot_spread(ctx, child_task, &parent, 4, 1);
    run_stage(ctx, (stage){j, inverse_step, n}, part, share_of(ctx, j, part, 4));
}

static void load_step(const void *argument, size_t begin, size_t end) {
    const job *j = argument;
    for (size_t i = 0; i < j->fresh_count; i++)
        dot_ntt_load_range(j->plan, j->field, j->fresh[i], j->sources[i], begin, end);
}

static void run_field(dot_ctx *ctx, job *j, size_t field) {
    const size_t elements = dot_ntt_elements(j->plan);
    j->field = &j->fields[field];
    run_stage(ctx, (stage){j, load_step, j}, elements, share_of(ctx, j, elements, 1));
    run_node(ctx, &(node){j, 0, 0});
}

typedef struct result {
    const job *job;
    void *x;
    dot_limb *r;
    size_t rn, range_length;
    dot_ntt_carries *carries;
} result;

static void store_step(const void *argument, size_t begin, size_t end) {
    const result *out = argument;
    dot_ntt_store_range(out->job->plan, out->job->fields, out->r, out->rn,
                        &out->carries[begin / out->range_length], out->x, begin, end);
}

static dot_status store(dot_ctx *ctx, job *j, dot_limb *r, size_t rn, __int128 *carry, void *x) {
    const size_t elements = dot_ntt_elements(j->plan);
    size_t length = share_of(ctx, j, elements, 1);
    while (length * MAX_RANGES < elements)
        length *= 2;
    dot_ntt_carries carries[MAX_RANGES];
    memset(carries, 0, (elements + length - 1) / length * sizeof *carries);
    const result out = {j, x, r, rn, length, carries};
    run_stage(ctx, (stage){j, store_step, &out}, elements, length);
    if (j->cancelled)
        return DOT_CANCELLED;
    *carry = dot_ntt_settle(j->plan, r, rn, carries, length);
    return DOT_OK;
}

/* ---- Whole jobs ---- */

static dot_status open_job(dot_ctx *ctx, job *j, dot_ntt_plan plan) {
    j->plan = plan;
    j->element_bytes = dot_ntt_element_bytes(plan);
    j->other = NULL;
    j->cancelled = false;
    return dot_ntt_fields(ctx, j->fields, plan.ring, plan.levels);
}

dot_status dot_ntt_transform(dot_ctx *ctx, dot_ntt_plan plan, void *spectrum,
                             const dot_ntt_operand *operand) {
    job j;
    const dot_status status = open_job(ctx, &j, plan);
    if (status != DOT_OK)
        return status;
    j.sources[0] = operand;
    j.fresh_count = 1;
    for (size_t field = 0; field < dot_ntt_field_count(plan); field++) {
        j.fresh[0] = (uint8_t *)spectrum + field * dot_ntt_field_bytes(plan);
        run_field(ctx, &j, field);
    }
    return j.cancelled ? DOT_CANCELLED : DOT_OK;
}

static size_t fresh_count(const dot_ntt_pair *pair) {
    return pair->a.spectrum != NULL || dot_ntt_is_square(pair) ? 1 : 2;
}

static size_t scratch_bytes(dot_ntt_plan plan, const dot_ntt_pair *pair) {
    return (dot_ntt_field_count(plan) - 1 + fresh_count(pair)) * dot_ntt_field_bytes(plan);
}

static dot_status convolve(dot_ctx *ctx, dot_ntt_plan plan, dot_limb *r, size_t rn, __int128 *carry,
                           const dot_ntt_pair *pair, uint8_t *scratch) {
    job j;
    const dot_status status = open_job(ctx, &j, plan);
    if (status != DOT_OK)
        return status;
    const size_t fields = dot_ntt_field_count(plan);
    const size_t field_bytes = dot_ntt_field_bytes(plan);
    const uint8_t *const spectrum = pair->a.spectrum;
    j.sources[0] = &pair->b;
    j.sources[1] = &pair->a;
    j.fresh[1] = scratch + fields * field_bytes;
    j.fresh_count = fresh_count(pair);
    for (size_t field = 0; field < fields; field++) {
        j.fresh[0] = scratch + field * field_bytes;
        j.other = spectrum != NULL ? spectrum + field * field_bytes : j.fresh[j.fresh_count - 1];
        run_field(ctx, &j, field);
    }
    return store(ctx, &j, r, rn, carry, scratch);
}

dot_status dot_ntt_convolve(dot_ctx *ctx, dot_ntt_plan plan, dot_limb *r, size_t rn,
                            __int128 *carry, const dot_ntt_pair *pair, void *scratch) {
    if (scratch != NULL)
        return convolve(ctx, plan, r, rn, carry, pair, scratch);
    scratch = dot_scratch(ctx, scratch_bytes(plan, pair));
    if (scratch == NULL)
        return DOT_NO_MEMORY;
    const dot_status status = convolve(ctx, plan, r, rn, carry, pair, scratch);
    if (ctx->scratch_bytes > RETAINED_BYTES)
        dot_ctx_trim(ctx);
    return status;
}
