/* The batches and moduli of dot.h: any count of numbers, as a row of slices. */
#include "batch/montgomery.h"
#include "context.h"
#include "rounding.h"

#include <string.h>

typedef enum kind { NUMBERS, PRODUCTS, RESIDUES, MODULI } kind;

enum { PRODUCT_SLICES = 2 };

/* A group is a vector's worth of items. Each has `stride` words, whatever its kind. */
struct dot_batch {
    dot_shape shape;
    size_t count, size;
    size_t groups, stride;
    kind kind;
    _Alignas(64) uint64_t words[];
};

/* The type dot_moduli only names a batch of that kind. */
static const dot_batch *as_batch(const dot_moduli *moduli) {
    return (const dot_batch *)moduli;
}

static size_t bytes_of(const dot_batch *a) {
    return sizeof *a + a->groups * a->stride * sizeof *a->words;
}

static dot_status make(dot_ctx *ctx, dot_batch **r, size_t count, size_t size, kind holds) {
    *r = NULL;
    if (!dot_size_is_valid(size))
        return DOT_INVALID;
    const dot_shape shape = dot_shape_for(ctx, size);
    const size_t lanes = shape.kernels->lanes;
    const size_t stride = shape.words * (holds == MODULI ? DOT_CONSTANT_SLICES : PRODUCT_SLICES);
    if (count > SIZE_MAX / 2 / sizeof(uint64_t) / stride)
        return DOT_NO_MEMORY;
    const dot_batch head = {shape, count, size, (count + lanes - 1) / lanes, stride, holds};
    *r = dot_allocate(ctx, bytes_of(&head));
    if (*r == NULL)
        return DOT_NO_MEMORY;
    memset(*r, 0, bytes_of(&head));
    **r = head;
    return DOT_OK;
}

dot_status dot_batch_new(dot_ctx *ctx, dot_batch **batch, size_t count, size_t size) {
    return make(ctx, batch, count, size, NUMBERS);
}

void dot_batch_free(dot_ctx *ctx, dot_batch *batch) {
    if (batch != NULL)
        dot_release(ctx, batch, bytes_of(batch));
}

static size_t lanes_in_use(const dot_batch *a, size_t group) {
    const size_t lanes = a->shape.kernels->lanes, left = a->count - group * lanes;
    return left < lanes ? left : lanes;
}

dot_status dot_batch_set(dot_ctx *ctx, dot_batch *r, const dot_limb *limbs) {
    r->kind = NUMBERS;
    for (size_t group = 0; group < r->groups; group++) {
        if (dot_cancelled(ctx))
            return DOT_CANCELLED;
        uint64_t *slice = r->words + group * r->stride;
        memset(slice, 0, r->shape.words * sizeof *slice);
        for (size_t lane = 0; lane < lanes_in_use(r, group); lane++, limbs += r->size)
            dot_lane_set(&r->shape, slice, lane, limbs, r->size);
        r->shape.kernels->encode(slice, r->shape.digits);
    }
    return DOT_OK;
}

dot_status dot_batch_get(dot_ctx *ctx, dot_limb *limbs, const dot_batch *a) {
    if (a->kind == RESIDUES)
        return DOT_INVALID;
    const size_t slices = a->kind == PRODUCTS ? PRODUCT_SLICES : 1, size = slices * a->size;
    const size_t bytes = slices * a->shape.words * sizeof *a->words;
    uint64_t *plain = dot_scratch(ctx, bytes);
    if (plain == NULL)
        return DOT_NO_MEMORY;
    for (size_t group = 0; group < a->groups; group++) {
        if (dot_cancelled(ctx))
            return DOT_CANCELLED;
        memcpy(plain, a->words + group * a->stride, bytes);
        a->shape.kernels->carry(plain, slices * a->shape.digits, a->shape.bits);
        a->shape.kernels->decode(plain, slices * a->shape.digits);
        for (size_t lane = 0; lane < lanes_in_use(a, group); lane++, limbs += size)
            dot_lane_get(&a->shape, limbs, size, plain, lane);
    }
    return DOT_OK;
}

static dot_status prepare(dot_ctx *ctx, dot_batch *m, const dot_limb *limbs) {
    uint64_t *scratch = dot_scratch(ctx, dot_ring_scratch(&m->shape) * sizeof *scratch);
    if (scratch == NULL)
        return DOT_NO_MEMORY;
    for (size_t group = 0; group < m->groups; group++) {
        if (dot_cancelled(ctx))
            return DOT_CANCELLED;
        uint64_t *constants = m->words + group * m->stride;
        for (size_t lane = 0; lane < lanes_in_use(m, group); lane++, limbs += m->size) {
            if (limbs[0] % 2 == 0)
                return DOT_INVALID;
            dot_ring_prepare(ctx, &m->shape, constants, lane, limbs, m->size, scratch);
        }
        m->shape.kernels->encode(constants, DOT_CONSTANT_SLICES * m->shape.digits);
    }
    return DOT_OK;
}

dot_status dot_moduli_new(dot_ctx *ctx, dot_moduli **moduli, const dot_limb *limbs, size_t count,
                          size_t size) {
    dot_batch *m = NULL;
    dot_status status = make(ctx, &m, count, size, MODULI);
    if (status == DOT_OK)
        status = prepare(ctx, m, limbs);
    if (status != DOT_OK)
        dot_batch_free(ctx, m);
    *moduli = status == DOT_OK ? (dot_moduli *)m : NULL;
    return status;
}

void dot_moduli_free(dot_ctx *ctx, dot_moduli *moduli) {
    dot_batch_free(ctx, (dot_batch *)moduli);
}

/* Arithmetic is known by the kinds that it takes and gives. */
typedef struct operation {
    kind from, to;
    const dot_batch *a, *b, *moduli;
    dot_method method;
} operation;

static bool matches(const dot_batch *r, const dot_batch *a, kind wanted) {
    return a->kind == wanted && a->shape.kernels == r->shape.kernels && a->count == r->count &&
           a->size == r->size;
}

static void apply_to_group(dot_batch *r, const operation *op, size_t group, uint64_t *scratch) {
    const size_t at = group * r->stride;
    const uint64_t *a = op->a->words + at, *b = op->b->words + at;
    if (op->to == PRODUCTS) {
        const bool in_place = r == op->a || r == op->b;
        dot_slice_mul(&r->shape, in_place ? scratch : r->words + at, a, b, op->method,
                      scratch + r->stride);
        if (in_place)
            memcpy(r->words + at, scratch, r->stride * sizeof *scratch);
        return;
    }
    const dot_ring ring = {&r->shape, op->moduli->words + group * op->moduli->stride, op->method,
                           scratch};
    if (op->from == NUMBERS)
        dot_ring_enter(&ring, r->words + at, a);
    else if (op->to == NUMBERS)
        dot_ring_leave(&ring, r->words + at, a);
    else
        dot_ring_mul(&ring, r->words + at, a, b);
}

static dot_status apply(dot_ctx *ctx, dot_batch *r, const operation *op) {
    if (!matches(r, op->a, op->from) || !matches(r, op->b, op->from) ||
        (op->to != PRODUCTS && !matches(r, op->moduli, MODULI)) || !dot_method_is_valid(op->method))
        return DOT_INVALID;
    uint64_t *scratch = dot_scratch(ctx, dot_ring_scratch(&r->shape) * sizeof *scratch);
    if (scratch == NULL)
        return DOT_NO_MEMORY;
    r->kind = op->to;
    const uint64_t rounding = dot_swap_rounding(DOT_DEFAULT_ROUNDING);
    size_t group = 0;
    for (; group < r->groups && !dot_cancelled(ctx); group++)
        apply_to_group(r, op, group, scratch);
    dot_swap_rounding(rounding);
    return group == r->groups ? DOT_OK : DOT_CANCELLED;
}

dot_status dot_batch_mul(dot_ctx *ctx, dot_batch *r, const dot_batch *a, const dot_batch *b,
                         dot_method method) {
    return apply(ctx, r, &(operation){NUMBERS, PRODUCTS, a, b, NULL, method});
}

dot_status dot_batch_sqr(dot_ctx *ctx, dot_batch *r, const dot_batch *a, dot_method method) {
    return dot_batch_mul(ctx, r, a, a, method);
}

dot_status dot_batch_to_mont(dot_ctx *ctx, dot_batch *r, const dot_batch *a, const dot_moduli *m) {
    return apply(ctx, r, &(operation){NUMBERS, RESIDUES, a, a, as_batch(m), 0});
}

dot_status dot_batch_from_mont(dot_ctx *ctx, dot_batch *r, const dot_batch *a,
                               const dot_moduli *m) {
    return apply(ctx, r, &(operation){RESIDUES, NUMBERS, a, a, as_batch(m), 0});
}

dot_status dot_batch_mont_mul(dot_ctx *ctx, dot_batch *r, const dot_batch *a, const dot_batch *b,
                              const dot_moduli *m, dot_method method) {
    return apply(ctx, r, &(operation){RESIDUES, RESIDUES, a, b, as_batch(m), method});
}

dot_status dot_batch_mont_sqr(dot_ctx *ctx, dot_batch *r, const dot_batch *a, const dot_moduli *m,
                              dot_method method) {
    return dot_batch_mont_mul(ctx, r, a, a, m, method);
}
